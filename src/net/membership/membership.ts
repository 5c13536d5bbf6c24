import type { Peer } from '../link/peer.ts';
import { DARK_MS } from '../link/uptime.ts';
import { mark } from '../marks.ts';
import type { Message } from '../wire/messages.ts';
import type { Status } from '../wire/packet.ts';
import type { MemberRecord, RoomState } from '../wire/records.ts';
import { Coordinator, type Wish } from './coordinator.ts';
import type { Decision, MatchSummary } from './decision.ts';
import { continues, hasLeftOffice, shouldRelieve, shouldTakeOver } from './host-migration.ts';
import type { Identity } from './identity.ts';
import { Joiner } from './joiner.ts';
import { isEvenSplit, yieldsTo } from './merge.ts';
import { coordinatorOf, isPresent, withConfigOf } from './room-state.ts';
import { AWAY_MS, type Roster } from './roster.ts';
import type { SeatingPolicy } from './seating.ts';
import { canSponsor, Sponsor } from './sponsor.ts';

/** With this much of the 10 s prediction window used, there is no time to wait out another long silence. */
const HURRY_MS = 6000;
/** The last resort of a peer whose window is about to fill: it plays on alone, and merges when it can. */
const GO_ALONE_MS = 9500;

/** Decides which room state this peer holds: whom it follows, when it takes over, and when it merges. */
export class Membership {
  readonly joiner: Joiner;
  readonly coordinator: Coordinator;
  readonly sponsor: Sponsor;
  private readonly roster: Roster;
  /** When we last had reason to think that the room had gone on without us, and that it had not. */
  private doubtAtMs = -Infinity;
  private reassuredAtMs = -Infinity;

  constructor(roster: Roster, identity: Identity, random: () => number, policy: SeatingPolicy) {
    this.roster = roster;
    this.sponsor = new Sponsor(roster);
    this.joiner = new Joiner(roster, identity, random);
    this.coordinator = new Coordinator(roster, identity, random, policy);
  }

  hold(roomState: RoomState): void {
    this.roster.set(roomState);
    this.joiner.holdCode(this.roster.isCoordinator);
  }

  /** The coordinator looks for lost members, and everyone else for a lost coordinator. */
  update(match: MatchSummary | null): Decision | null {
    const { roster, coordinator } = this;
    const { roomState } = roster;
    if (!roomState) return null;
    this.sponsor.update();
    const unconfirmedMs = match?.unconfirmedMs ?? 0;
    roster.patienceMs = this.mustHurry(unconfirmedMs) ? DARK_MS : AWAY_MS;
    if (roster.isCoordinator) return coordinator.update(roomState, this.isStale);
    const mustGoAlone = unconfirmedMs > GO_ALONE_MS;
    const isOurTurn = () =>
      shouldTakeOver(roster, roomState, match) || shouldRelieve(roster, roomState, match);
    if (!mustGoAlone && !isOurTurn()) return null;
    if (mustGoAlone) mark('followerGoesAlone');
    if (mustGoAlone || match?.holdsMatch === false) this.doubtAtMs = roster.time.nowMs;
    // Those who fell silent with the coordinator are left behind with it, though they may have a moment left.
    const patienceMs = Math.max(DARK_MS, roster.patienceMs - DARK_MS);
    const isLeftBehind = (member: MemberRecord) =>
      member !== roster.me && (mustGoAlone || roster.isLost(member, patienceMs));
    return coordinator.takeOver(roomState, this.isStale, isLeftBehind);
  }

  /** Takes note of a packet from a member who is with us. `status` is null unless it is the newest. */
  hear(peer: Peer, status: Status | null): void {
    this.reassuredAtMs = Math.max(this.reassuredAtMs, peer.meter.deliveredAtMs);
    this.roster.hear(peer, status);
  }

  /** The messages that a peer may send without being a member. */
  receive(
    peer: Peer,
    message: Message<'roomState' | 'knock' | 'redirect' | 'refusal' | 'forward' | 'introduce'>,
    match: MatchSummary | null,
  ): Decision | null {
    switch (message.type) {
      case 'roomState':
        return this.consider(peer, message.roomState, match);
      case 'knock':
        return this.answer(peer, peer.link.peerId, message);
      case 'forward':
        return this.open(peer, message);
      case 'introduce':
        this.sponsor.introduced(peer, message);
        return null;
      case 'refusal':
        return this.joiner.refused(peer, message);
      case 'redirect':
        this.joiner.redirected(peer, message);
        return null;
    }
  }

  /** Takes our own wish to the coordinator, through a sponsor if we have no link to it. */
  ask(wish: Wish): Decision | null {
    const { roster } = this;
    const { me, isCoordinator, mesh, roomState } = roster;
    if (!me || !roomState) return null;
    if (isCoordinator) return this.coordinator.grant(me.id, wish);
    const sponsor =
      !roster.reachCoordinator() && mesh.peers.find((peer) => roster.isWithUs(peer) && canSponsor(peer));
    if (sponsor) sponsor.sendReliably({ type: 'forward', peerId: me.peerId, message: wish });
    else mesh.find(coordinatorOf(roomState).peerId)?.sendReliably(wish);
    return null;
  }

  /** The peer ids to keep links to. Only the coordinator goes looking for those who are away. */
  wantedPeers(): string[] {
    const { roomState, me, isCoordinator } = this.roster;
    const wanted = (roomState?.members ?? [])
      .filter(
        (member) => member !== me && (isPresent(member) || (isCoordinator && member.presence === 'away')),
      )
      .map((member) => member.peerId);
    return this.joiner.target === null ? wanted : [...wanted, this.joiner.target];
  }

  private get isStale(): boolean {
    return Math.max(this.doubtAtMs, this.roster.time.wokeAtMs) > this.reassuredAtMs;
  }

  /** If no member's link is prompt, the fault is probably our own, and hurrying would only split the room sooner. */
  private mustHurry(unconfirmedMs: number): boolean {
    const { isCoordinator, mesh } = this.roster;
    if (isCoordinator || unconfirmedMs <= HURRY_MS) return false;
    if (mesh.peers.some((peer) => peer.isPrompt && peer.isPresent)) return true;
    // One whom we do not list cannot yet tell us whether it hears the coordinator.
    if (mesh.peers.some((peer) => peer.isPrompt)) mark('strangerDoesNotHurry');
    return false;
  }

  private answer(peer: Peer, peerId: string, request: Message<'knock'>): Decision | null {
    const { roomState, isCoordinator } = this.roster;
    if (!roomState) return null;
    if (!isCoordinator) peer.sendAttempt({ type: 'redirect', peerId: coordinatorOf(roomState).peerId });
    // Two coordinators that let each other in at the same moment would leave both parts without one.
    return isCoordinator && !this.joiner.isAsking
      ? this.coordinator.answer(roomState, peer, peerId, request)
      : null;
  }

  /** An envelope holds a refusal for us, or something for the coordinator, or else we are its sponsor. */
  private open(peer: Peer, envelope: Message<'forward'>): Decision | null {
    const { roster } = this;
    const { peerId, message } = envelope;
    if (message.type === 'refusal' && peerId === roster.mesh.transport.id)
      return this.joiner.refused(peer, message);
    if (!roster.isCoordinator) this.sponsor.forward(peer, envelope);
    else if (!roster.isWithUs(peer) || message.type === 'refusal') roster.mesh.dropped.unauthorised++;
    else if (message.type === 'knock') return this.answer(peer, peerId, message);
    else {
      const author = roster.roomState?.members.find((member) => member.peerId === peerId);
      if (author && !roster.reach(author)) return this.coordinator.grant(author.id, message);
    }
    return null;
  }

  /** Another peer's room state may answer our join request, succeed ours, or belong to another part of the room. */
  private consider(peer: Peer, offered: RoomState, match: MatchSummary | null): Decision | null {
    const { roster, joiner } = this;
    const ours = roster.roomState;
    const theirs = offered.configId === ours?.configId ? withConfigOf(offered, ours) : offered;
    if (theirs.settings.length === 0) return null;
    const isCurrent = peer.status?.term === theirs.term;
    if (isCurrent && joiner.isAnsweredBy(theirs, peer)) {
      joiner.entered();
      return { type: 'adopt', roomState: theirs, wasAdmitted: true };
    }
    if (ours && !this.mayOffer(peer, ours, theirs)) roster.mesh.dropped.unauthorised++;
    else if (ours && isCurrent) {
      peer.related = true;
      if (continues(roster, ours, theirs, match))
        return { type: 'adopt', roomState: theirs, wasAdmitted: false };
      const standing = this.standing(ours, match);
      if (yieldsTo(standing, theirs)) joiner.yieldTo(theirs, peer, isEvenSplit(standing, theirs));
    }
    return null;
  }

  /**
   * Our room state as the merge rule should see it. It also counts as stale if its coordinator went while we
   * were out of touch.
   */
  private standing(ours: RoomState, match: MatchSummary | null): RoomState {
    const isOutOfTouch = this.isStale || match?.holdsMatch === false;
    return isOutOfTouch && hasLeftOffice(this.roster, ours) ? { ...ours, stale: true } : ours;
  }

  private mayOffer(peer: Peer, ours: RoomState, theirs: RoomState): boolean {
    if (theirs.roomKey !== ours.roomKey || peer.member?.presence === 'removed') return false;
    const isRevision = theirs.term === ours.term && theirs.revision > ours.revision;
    return !isRevision || this.roster.speaksForCoordinator(peer);
  }
}
