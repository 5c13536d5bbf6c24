import { MAX_ROUND_TRIP_MS } from '../link/link-meter.ts';
import type { Mesh } from '../link/mesh.ts';
import type { Peer } from '../link/peer.ts';
import { DARK_MS, QUIET_MS, type Uptime } from '../link/uptime.ts';
import { mark } from '../marks.ts';
import { Flag, type Status } from '../wire/packet.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import { coordinatorOf, isPresent, lists } from './room-state.ts';

/** What is known of a member's liveness. The times are on the awake clock. */
interface Sighting {
  heardAtMs: number;
  /** A newcomer, and everyone under a new coordinator, gets time to answer. */
  excusedAtMs: number;
  /** When its present silence was first found to be too long. */
  lostAtMs?: number;
  hungUpAtMs?: number;
}

/** A member who has been silent this long, and a round trip more, is away. A gap of 4 s fits well inside. */
export const AWAY_MS = 5000;
const MAX_ADDED_TRIP_MS = 500;
/** A member whose link was closed is away after this. If it is alive, another member has reported so by then. */
const CLOSED_TAB_MS = 750;
/** A member who follows another coordinator is given a second, plus the time to send it this many room states. */
const DEFECTOR_REPEATS = 8;
/** How long a member may be silent in the lobby or while loading, so long as its link stays open. */
const BUSY_MS = 8000;
/** Another member's report is backdated by its trip, but by no more than this, or a slow link's would never count. */
const MAX_HEARSAY_DELAY_MS = 200;

/** The room state as this peer holds it, joined to the links: who is with us, and when each was last heard. */
export class Roster {
  roomState: RoomState | null = null;
  me: MemberRecord | undefined;
  isCoordinator = false;
  /** How long a member may be silent. It is cut short when the prediction window is running out. */
  patienceMs = AWAY_MS;
  readonly mesh: Mesh;
  readonly time: Uptime;
  private sightings: Sighting[] = [];
  private termBeganAtMs = 0;
  private myBit = 0;
  private bitsBySeat: number[] = [];

  constructor(mesh: Mesh, time: Uptime) {
    this.mesh = mesh;
    this.time = time;
  }

  get termAgeMs(): number {
    return this.time.awakeMs - this.termBeganAtMs;
  }

  set(next: RoomState): void {
    const previous = this.roomState;
    if (previous?.term !== next.term) this.termBeganAtMs = this.time.awakeMs;
    const excusedAtMs = this.time.awakeMs + MAX_ROUND_TRIP_MS;
    this.sightings = next.members.map((member) => {
      const known = this.sightings[previous?.members.findIndex(({ id }) => id === member.id) ?? -1];
      const isNew = isPresent(member) && (previous?.term !== next.term || !lists(previous, member));
      if (known && !isNew) return known;
      const isSameStay = previous !== null && lists(previous, member);
      return {
        heardAtMs: known?.heardAtMs ?? -Infinity,
        excusedAtMs,
        hungUpAtMs: isSameStay ? known.hungUpAtMs : undefined,
      };
    });
    this.roomState = next;
    const myIndex = next.members.findIndex((member) => member.peerId === this.mesh.transport.id);
    this.me = next.members[myIndex];
    this.isCoordinator = this.me?.id === next.coordinator;
    this.myBit = 1 << myIndex;
    this.bitsBySeat = [];
    for (const [index, { seat }] of next.members.entries())
      if (seat !== null) this.bitsBySeat[seat] = 1 << index;
    for (const peer of this.mesh.peers) this.identify(peer);
  }

  identify(peer: Peer): void {
    const index = this.roomState?.members.findIndex((member) => member.peerId === peer.link.peerId) ?? -1;
    peer.member = this.roomState?.members[index];
    peer.isPresent = peer.member?.presence === 'present';
    peer.isCoordinator = peer.member !== undefined && peer.member.id === this.roomState?.coordinator;
    peer.seat = peer.member?.seat ?? null;
    peer.pace.isSideLink = !this.isCoordinator && peer.member !== undefined && !peer.isCoordinator;
    peer.bit = index < 0 ? 0 : 1 << index;
  }

  /** A present member who follows our coordinator. */
  isWithUs({ isPresent, status }: Peer): boolean {
    return isPresent && status !== null && this.roomState !== null && status.term === this.roomState.term;
  }

  /** It also has our revision, so the masks, ticks and checksums in its status can be compared with ours. */
  isInStep(peer: Peer): boolean {
    return this.isWithUs(peer) && peer.status?.revision === this.roomState?.revision;
  }

  /** The working link to a member who is with us. */
  reach(member: MemberRecord): Peer | undefined {
    const peer = this.mesh.find(member.peerId);
    return peer?.isWorking && this.isWithUs(peer) ? peer : undefined;
  }

  /** The link to a seat's player, if they are with us. */
  peerAt(seat: number): Peer | undefined {
    let found: Peer | undefined;
    for (const peer of this.mesh.peers) {
      if (peer.seat === seat && this.isWithUs(peer) && !found?.isWorking) found = peer;
    }
    return found;
  }

  /** The bit of a seat's player in a status mask. */
  bitAt(seat: number): number {
    return this.bitsBySeat[seat] ?? 0;
  }

  reachCoordinator(): Peer | undefined {
    return this.roomState ? this.reach(coordinatorOf(this.roomState)) : undefined;
  }

  /** Whether to take this peer's word for what the coordinator says: only if we cannot hear it ourselves. */
  speaksForCoordinator(peer: Peer): boolean {
    return peer.isCoordinator || !(this.isCoordinator || this.reachCoordinator());
  }

  /** Notes that the peer is alive, and so is everyone whom it reports hearing. One broken link then loses nobody. */
  hear(peer: Peer, status: Status | null): void {
    if (!peer.isWorking || !this.isWithUs(peer)) return;
    const heardAtMs = this.time.awakeMs - peer.meter.silentMs;
    const sender = 31 - Math.clz32(peer.bit);
    this.sight(sender, heardAtMs);
    this.sightings[sender].excusedAtMs = -Infinity;
    if (!status || !this.isInStep(peer)) return;
    const hearsayAtMs = heardAtMs - QUIET_MS - Math.min(peer.meter.roundTripMs / 2, MAX_HEARSAY_DELAY_MS);
    for (let index = 0; index < this.sightings.length; index++) {
      if (status.heard & (1 << index)) this.sight(index, hearsayAtMs);
    }
  }

  heardAtMs(member: MemberRecord): number {
    return member === this.me ? this.time.awakeMs : this.sightingOf(member).heardAtMs;
  }

  silentMs(member: MemberRecord): number {
    return this.time.awakeMs - Math.max(this.heardAtMs(member), this.sightingOf(member).excusedAtMs);
  }

  isLost(member: MemberRecord, patienceMs = this.patienceMs): boolean {
    const silentMs = this.silentMs(member);
    const { heardAtMs, hungUpAtMs = -Infinity } = this.sightingOf(member);
    if (silentMs <= CLOSED_TAB_MS) return false;
    if (heardAtMs < hungUpAtMs + CLOSED_TAB_MS && hungUpAtMs > -Infinity) return true;
    const peer = this.mesh.find(member.peerId);
    if (peer && this.hasDefected(peer)) return silentMs > DARK_MS + DEFECTOR_REPEATS * peer.repeatMs(0);
    // After a gap, it takes a round trip to hear from the member again.
    const roundTripMs = Math.min(peer?.meter.bestRoundTripMs ?? 0, MAX_ADDED_TRIP_MS);
    if (!this.mayBeBusy(member, peer)) return silentMs > patienceMs + roundTripMs;
    // We may have slept through the start of a match. If so, the others have given the coordinator up already.
    const othersGaveUp =
      member.id === this.roomState?.coordinator && this.mesh.peers.some((other) => this.hasDefected(other));
    if (!othersGaveUp || silentMs <= DARK_MS) return silentMs > BUSY_MS;
    mark('sleeperSeesDefector');
    return true;
  }

  /** The other end closed the link, or said goodbye. */
  hungUp({ member }: Peer): void {
    if (member && this.roomState?.members.includes(member))
      this.sightingOf(member).hungUpAtMs = this.time.awakeMs;
  }

  /** How long a lost member has been lost. The limit on silence varies, so this counts from the first call. */
  lostForMs(member: MemberRecord): number {
    const sighting = this.sightingOf(member);
    sighting.lostAtMs ??= this.time.awakeMs;
    return this.time.awakeMs - sighting.lostAtMs;
  }

  isHeardSecondHand(member: MemberRecord): boolean {
    const bit = 1 << (this.roomState?.members.indexOf(member) ?? -1);
    return this.mesh.peers.some(
      (peer) => peer.isWorking && this.isInStep(peer) && (peer.status?.heard ?? 0) & bit,
    );
  }

  heardMask(): number {
    let mask = this.myBit;
    for (const peer of this.mesh.peers) if (peer.isWorking && this.isWithUs(peer)) mask |= peer.bit;
    return mask;
  }

  /** Who has said that they could take their seat. With `hearsay`, also those whom another member heard say so. */
  readyMask(iAmReady: boolean, hearsay: boolean): number {
    let mask = iAmReady ? this.myBit : 0;
    for (const peer of this.mesh.peers) {
      if (peer.status && peer.isWorking && this.isInStep(peer)) {
        mask |= peer.status.ready & (hearsay ? ~this.myBit : peer.bit);
      }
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
    const players = this.mesh.peers.filter(
      ({ isWorking, member }) => member && member.seat !== null && isWorking,
    );
    return players.map(({ meter }) => meter.roundTripMs);
  }

  /** Loading a level can block a page for seconds, and no tick waits for a member who is not in the match. */
  private mayBeBusy(member: MemberRecord, peer: Peer | undefined): boolean {
    if (!peer || !this.isWithUs(peer) || (peer.status?.flags ?? 0) & Flag.InMatch) return false;
    return member.id !== this.roomState?.coordinator || !this.roomState.match?.started;
  }

  /** One of our members who follows another coordinator, and so has given ours up. */
  private hasDefected(peer: Peer): boolean {
    const hasRoomState = Boolean(peer.status?.term);
    return peer.isWorking && peer.isPresent && hasRoomState && !this.isWithUs(peer);
  }

  private sight(index: number, atMs: number): void {
    const sighting = this.sightings[index];
    sighting.heardAtMs = Math.max(sighting.heardAtMs, atMs);
    sighting.lostAtMs = undefined;
  }

  private sightingOf(member: MemberRecord): Sighting {
    return this.sightings[(this.roomState as RoomState).members.indexOf(member)];
  }
}
