import { Consensus, isSameStamp } from '../consensus/consensus.ts';
import { AWAY_MS, CLOSED_TAB_MS, GIVE_UP_MS, MAX_ROUND_TRIP_MS, QUIET_MS } from '../durations.ts';
import type { Mesh } from '../link/mesh.ts';
import type { Peer } from '../link/peer.ts';
import type { Uptime } from '../link/uptime.ts';
import { Flag, type Status } from '../wire/packet.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import { isPresent, playersOf } from './room-state.ts';

/** What is known of one member's liveness. The times are on the awake clock. */
interface Liveness {
  readonly member: MemberRecord;
  /** Its bit in a status mask. */
  readonly bit: number;
  heardAtMs: number;
  /** A newcomer, and everyone on a new branch, gets time to answer. */
  graceUntilMs: number;
  hungUpAtMs: number;
  hasLeft: boolean;
}

/** The room state as this peer holds it, joined to the links: who is with us, and when each was last heard. */
export class Roster {
  roomState: RoomState | null = null;
  me: MemberRecord | undefined;
  /** By local player. */
  mySeats: readonly (number | null)[] = [];
  isCoordinator = false;
  /** There is one from the first room state on. */
  consensus!: Consensus;
  /** By entry, in the order of the members. */
  private livenessByEntry = new Map<number, Liveness>();
  private heldSinceMs = 0;

  constructor(
    readonly mesh: Mesh,
    readonly time: Uptime,
  ) {}

  get isLeader(): boolean {
    return this.roomState !== null && this.consensus.role === 'leader';
  }

  /** The room's age. */
  get clockMs(): number {
    return Math.round((this.roomState?.clockMs ?? 0) + this.time.nowMs - this.heldSinceMs);
  }

  set(next: RoomState): void {
    const me = next.members.find((member) => member.peerId === this.mesh.transport.id) as MemberRecord;
    const isSameEntry = next.branch === this.roomState?.branch && me.entry === this.me?.entry;
    if (isSameEntry) this.consensus.adopt(next);
    else this.consensus = new Consensus(me.entry, next);
    const graceUntilMs = this.time.awakeMs + MAX_ROUND_TRIP_MS;
    this.livenessByEntry = new Map(
      next.members.map((member, index) => {
        const known = this.livenessByEntry.get(member.entry);
        const liveness = {
          member,
          bit: 1 << index,
          heardAtMs: known?.heardAtMs ?? -Infinity,
          graceUntilMs: known && isSameEntry ? known.graceUntilMs : graceUntilMs,
          hungUpAtMs: known && isSameEntry ? known.hungUpAtMs : -Infinity,
          hasLeft: known?.hasLeft ?? false,
        };
        return [member.entry, liveness];
      }),
    );
    for (const entry of this.consensus.reports.keys())
      if (!this.livenessByEntry.has(entry)) this.consensus.reports.delete(entry);
    this.roomState = next;
    this.heldSinceMs = this.time.nowMs;
    this.me = me;
    this.mySeats = playersOf(me).map(({ seat }) => seat);
    this.isCoordinator = me.id === next.coordinator;
    for (const peer of this.mesh.peers) this.identify(peer);
  }

  identify(peer: Peer): void {
    const member = this.roomState?.members.find(({ peerId }) => peerId === peer.link.peerId);
    peer.member = member;
    peer.isPresent = member?.presence === 'present';
    peer.isLeader = member !== undefined && member.entry === this.roomState?.leader;
    peer.seats = 0;
    for (const { seat } of member ? playersOf(member) : []) if (seat !== null) peer.seats |= 1 << seat;
    peer.pace.isSideLink =
      member !== undefined && !peer.isLeader && this.me?.entry !== this.roomState?.leader;
    peer.bit = member ? this.bitOf(member) : 0;
    if (member && peer.status && peer === this.peerOf(member.entry) && this.isWithUs(peer))
      this.consensus.hear(member.entry, peer.status);
  }

  /** A present member who is on our branch. */
  isWithUs({ isPresent, status }: Peer): boolean {
    return isPresent && status !== null && status.branch === this.roomState?.branch;
  }

  isReached(peer: Peer): boolean {
    return peer.isWorking && this.isWithUs(peer);
  }

  /** It also has our revision, so the masks, ticks and checksums in its status can be compared with ours. */
  isInStep(peer: Peer): boolean {
    return this.isWithUs(peer) && isSameStamp(peer.status as Status, this.roomState as RoomState);
  }

  /** The working link to a member who is with us. */
  reach(entry: number): Peer | undefined {
    const peer = this.peerOf(entry);
    return peer && this.isReached(peer) ? peer : undefined;
  }

  /** The link to a seat's player, if they are with us. */
  peerAt(seat: number): Peer | undefined {
    let found: Peer | undefined;
    for (const peer of this.mesh.peers) {
      if (peer.plays(seat) && this.isWithUs(peer) && !found?.isWorking) found = peer;
    }
    return found;
  }

  bitOf(member: MemberRecord | undefined): number {
    return (member && this.livenessByEntry.get(member.entry)?.bit) ?? 0;
  }

  /** The working link to the leader, unless an election has begun since. */
  reachLeader(): Peer | undefined {
    const { roomState, consensus } = this;
    return roomState && roomState.revisionTerm === consensus.term ? this.reach(roomState.leader) : undefined;
  }

  /** The leader, or failing that a member who hears it. */
  towardLeader(): Peer | undefined {
    return (
      this.reachLeader() ?? this.mesh.peers.find((peer) => this.isReached(peer) && peer.has(Flag.HearsLeader))
    );
  }

  /** Whether to take this peer's word for what the leader says: only if we cannot hear it ourselves. */
  speaksForLeader(peer: Peer): boolean {
    return peer.isLeader || !(this.isLeader || this.reachLeader());
  }

  /** Notes that the peer is alive, and so is everyone whom it reports hearing. One broken link then loses nobody. */
  hear(peer: Peer, hasTiming: boolean): void {
    const liveness = peer.isPresent && this.livenessByEntry.get((peer.member as MemberRecord).entry);
    if (!liveness || !peer.status) return;
    if (!this.isWithUs(peer)) {
      // It has been with us, and has left for another branch.
      if (liveness.graceUntilMs === -Infinity)
        liveness.hungUpAtMs = Math.max(liveness.hungUpAtMs, liveness.heardAtMs);
      return;
    }
    this.consensus.hear(liveness.member.entry, peer.status);
    if (!peer.isWorking) return;
    liveness.heardAtMs = Math.max(liveness.heardAtMs, this.time.awakeMs - peer.meter.silentMs);
    liveness.graceUntilMs = -Infinity;
    if (!hasTiming || !this.isInStep(peer)) return;
    // Its word is backdated by its trip, but not by much, or a slow link's would never count.
    const secondHandAtMs = liveness.heardAtMs - QUIET_MS - Math.min(peer.meter.roundTripMs / 2, QUIET_MS);
    for (const other of this.livenessByEntry.values())
      if (peer.status.heard & other.bit) other.heardAtMs = Math.max(other.heardAtMs, secondHandAtMs);
  }

  /** The other end closed the link, or with `hasLeft` said goodbye. */
  hungUp(member: MemberRecord | undefined, hasLeft = false): void {
    const liveness = member && this.livenessByEntry.get(member.entry);
    if (liveness)
      Object.assign(liveness, { hungUpAtMs: this.time.awakeMs, hasLeft: hasLeft || liveness.hasLeft });
  }

  hasLeft(member: MemberRecord): boolean {
    return this.livenessOf(member).hasLeft;
  }

  heardAtMs(member: MemberRecord): number {
    return member === this.me ? this.time.awakeMs : this.livenessOf(member).heardAtMs;
  }

  silentMs(member: MemberRecord): number {
    return this.time.awakeMs - Math.max(this.heardAtMs(member), this.livenessOf(member).graceUntilMs);
  }

  isLost(member: MemberRecord, limitMs = AWAY_MS): boolean {
    const silentMs = this.silentMs(member);
    const { heardAtMs, hungUpAtMs, hasLeft } = this.livenessOf(member);
    if (hasLeft || silentMs <= CLOSED_TAB_MS) return hasLeft;
    if (hungUpAtMs > -Infinity && heardAtMs < hungUpAtMs + CLOSED_TAB_MS) return true;
    const peer = this.mesh.find(member.peerId);
    // Loading a level can block a page for seconds, and no tick waits for a member who is not in the match.
    const isNeeded = this.roomState?.match?.started && this.roomState.voters.includes(member.entry);
    if (peer && this.isWithUs(peer) && !peer.has(Flag.InMatch) && !isNeeded) return silentMs > GIVE_UP_MS;
    // After a gap, it takes a round trip to hear from the member again.
    return silentMs > limitMs + Math.min(peer?.meter.bestRoundTripMs ?? 0, MAX_ROUND_TRIP_MS / 2);
  }

  /** Whether a voter is present, and has been heard within `limitMs`, directly or through another. */
  isAlive(entry: number, limitMs?: number): boolean {
    const member = this.livenessByEntry.get(entry)?.member;
    return member !== undefined && isPresent(member) && !this.isLost(member, limitMs);
  }

  hasQuorum(limitMs: number): boolean {
    return this.consensus.isQuorum((voter) => this.isAlive(voter, limitMs));
  }

  /** Whether we and those whose statuses say so are a quorum. Every quorum has a member of any healthy majority. */
  isAttested(says: (status: Status) => boolean): boolean {
    return this.consensus.isQuorum((voter) => {
      const peer = this.reach(voter);
      return peer ? this.isInStep(peer) && says(peer.status as Status) : voter === this.consensus.id;
    });
  }

  isHeardSecondHand(member: MemberRecord): boolean {
    return this.mesh.peers.some(
      (peer) => peer.isWorking && this.isInStep(peer) && (peer.status as Status).heard & this.bitOf(member),
    );
  }

  heardMask(): number {
    let mask = this.bitOf(this.me);
    for (const peer of this.mesh.peers) if (this.isReached(peer)) mask |= peer.bit;
    return mask;
  }

  /** Who has said that they are ready. With `secondHand`, also those whom another member heard say so. */
  readyMask(iAmReady: boolean, secondHand: boolean): number {
    const myBit = this.bitOf(this.me);
    let mask = iAmReady ? myBit : 0;
    for (const peer of this.mesh.peers) {
      if (peer.isWorking && this.isInStep(peer))
        mask |= (peer.status as Status).ready & (secondHand ? ~myBit : peer.bit);
    }
    return mask;
  }

  /** The longest round trip among the working links to members. */
  worstRoundTripMs(): number {
    let worst = 0;
    for (const peer of this.mesh.peers) {
      if (peer.member && peer.isWorking) worst = Math.max(worst, peer.meter.roundTripMs);
    }
    return worst;
  }

  /** The round trips of the working links to members who have a seat. */
  playerRoundTripsMs(): number[] {
    return this.mesh.peers
      .filter((peer) => peer.seats !== 0 && peer.isWorking)
      .map(({ meter }) => meter.roundTripMs);
  }

  private peerOf(entry: number): Peer | undefined {
    const member = this.livenessByEntry.get(entry)?.member;
    return member && this.mesh.find(member.peerId);
  }

  private livenessOf(member: MemberRecord): Liveness {
    return this.livenessByEntry.get(member.entry) as Liveness;
  }
}
