import type { EventQueue } from '../event-queue.ts';
import type { Simulation } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { PAUSE_MS, QUIET_MS } from '../link/uptime.ts';
import { mark } from '../marks.ts';
import type { MatchGame } from '../match-game.ts';
import type { Decision, MatchSummary } from '../membership/decision.ts';
import { copyMatch } from '../membership/room-state.ts';
import type { Roster } from '../membership/roster.ts';
import type { LocalPlayer } from '../rollback/local-player.ts';
import type { TickLoop } from '../rollback/loop.ts';
import { firstDifference } from '../rollback/seat-spans.ts';
import { RollbackSession } from '../rollback/session.ts';
import { TickClock } from '../rollback/time-sync.ts';
import type { SavedState } from '../state/saved-state.ts';
import type { MatchView, SnapshotReason } from '../types.ts';
import type { Message } from '../wire/messages.ts';
import { CLOCK_STEPS, Flag, type Packet, type Status } from '../wire/packet.ts';
import type { MatchRecord, RoomState } from '../wire/records.ts';
import { DesyncWatch } from './desync.ts';
import { Exchange } from './exchange.ts';
import { Handover } from './handover.ts';
import { LargeMessages } from './large-messages.ts';
import { SnapshotDonor } from './snapshot-donor.ts';
import { Snapshots } from './snapshots.ts';
import {
  hasState,
  isOnRoomHistory,
  type MatchEvent,
  type MatchState,
  needsSnapshot,
  nextState,
} from './state.ts';
import { createView } from './view.ts';

/** This far behind the coordinator, the commands we lack are not coming, and a snapshot is quicker. */
const HOPELESS_MS = 7000;
const CAUGHT_UP_MS = 500;

/** What a match borrows from its room. All of it outlives the match. */
export interface MatchServices<S extends Simulation> {
  readonly roster: Roster;
  readonly events: EventQueue<S>;
  readonly loop: TickLoop;
  readonly player: LocalPlayer;
  now(): number;
  random(): number;
}

/** What exists once the game has loaded. */
interface Parts<S extends Simulation> {
  readonly session: RollbackSession<S>;
  readonly exchange: Exchange;
  readonly large: LargeMessages;
  readonly snapshots: Snapshots;
  readonly donor: SnapshotDonor;
  readonly desync: DesyncWatch<S>;
  readonly handover: Handover;
}

/** This peer's part in one match: it keeps the session on the room's history, by snapshot if need be. */
export class RoomMatch<S extends Simulation> implements MatchSummary {
  state: MatchState = 'loading';
  /** The spans that the session runs on. They are the room state's, except while resyncing. */
  record: MatchRecord;
  /** Null until the match first runs, and after it has ended. */
  view: MatchView<S> | null = null;
  private readonly services: MatchServices<S>;
  private readonly clock = new TickClock();
  private parts: Parts<S> | null = null;
  /** The coordinator's confirmed tick. Nobody confirms a tick before it has. */
  private sealed = 0;

  constructor(services: MatchServices<S>, record: MatchRecord) {
    this.services = services;
    this.record = record;
  }

  get hasState(): boolean {
    return hasState(this.state);
  }

  get holdsMatch(): boolean {
    return isOnRoomHistory(this.state) || !this.record.started;
  }

  get unconfirmedMs(): number {
    const session = this.view && this.parts?.session;
    return session ? (session.tick - session.confirmedTick) * this.clock.tickMs : 0;
  }

  unconfirmedMsOf({ flags, clock, confirmed }: Status): number {
    return flags & Flag.InMatch ? (clock / CLOCK_STEPS - confirmed) * this.clock.tickMs : 0;
  }

  /** The parts, if there is a state in the session. */
  get live(): Parts<S> | null {
    return this.hasState ? this.parts : null;
  }

  /** Whether this peer could take its seat now. */
  get isReady(): boolean {
    const session = this.live?.session;
    if (!session || !isOnRoomHistory(this.state)) return false;
    const isOnTime = !this.record.started || this.clock.ticks - session.tick < this.clock.jumpTicks;
    return isOnTime && this.sealed - session.confirmedTick < session.game.ticksIn(CAUGHT_UP_MS);
  }

  loaded(game: MatchGame<S>): void {
    const { events, roster, player, random } = this.services;
    const session = new RollbackSession(game, {
      predicted: (simulation, tick, resimulated) =>
        events.emitNow('predicted', simulation, tick, resimulated),
      confirmed: (simulation, tick, commands, humans) =>
        events.emitNow('confirmed', simulation, tick, commands, humans),
    });
    const large = new LargeMessages(roster);
    this.clock.tickMs = game.tickMs;
    this.parts = {
      session,
      large,
      donor: new SnapshotDonor(roster, session, large),
      exchange: new Exchange(roster, session.log, player),
      snapshots: new Snapshots(roster, session),
      desync: new DesyncWatch(roster, session, events, large),
      handover: new Handover(roster, session, random),
    };
    this.on(this.record.started ? 'loadedLate' : 'loadedInTime');
  }

  end(): void {
    if (this.view) this.services.events.emit('matchEnd');
    this.view = null;
  }

  /** Whether a room state's record is of this match. A match that has started never goes back to loading. */
  continuesAs(record: MatchRecord): boolean {
    return record.id === this.record.id && (record.started || !this.record.started);
  }

  /** Takes up the record from a new room state, unless it contradicts a tick that we have confirmed. */
  follow(record: MatchRecord, isNewTerm: boolean, wasAdmitted: boolean): void {
    if (isNewTerm) {
      this.sealed = 0;
      this.parts?.desync.forget();
    }
    if ((wasAdmitted && record.started) || !this.agreesWith(record)) this.on('diverged');
    const session = this.live?.session;
    if (!session) this.record = record;
    if (!session || this.state === 'resyncing') return;
    this.setRecord(session, record);
    this.claimSpan(session);
    if (this.state !== 'awaitingStart' || !record.started) return;
    this.on('started');
    this.setClock(0, this.services.roster.reachCoordinator());
    this.announce(session);
  }

  /** Returns whether a new tick ran. */
  update(): boolean {
    if (!this.parts) return false;
    const { session, snapshots, donor, large } = this.parts;
    const { isCoordinator } = this.services.roster;
    if (!isCoordinator && this.isHopelesslyBehind(session)) this.on('diverged');
    if (needsSnapshot(this.state)) snapshots.request();
    if (!this.view) return false;
    donor.update();
    large.update();
    const startTick = session.tick;
    this.runTicks(this.parts);
    if (this.state === 'running') this.checkForDesync(this.parts);
    return session.tick > startTick;
  }

  writeStatus(status: Status): void {
    status.sealed = this.sealed;
    if (!this.parts || this.state !== 'running') return;
    const { session, desync } = this.parts;
    status.flags |= Flag.InMatch | (desync.hasMajority() ? Flag.Majority : 0);
    status.clock = Math.round(this.clock.runningTicks * CLOCK_STEPS);
    status.confirmed = session.confirmedTick;
    status.checksum = session.checksumAt(session.confirmedTick) ?? 0;
  }

  readPacket(peer: Peer, { commands, status }: Packet, isNewest: boolean): void {
    const { roster } = this.services;
    const { live } = this;
    live?.exchange.read(peer, commands, isNewest, live.session.confirmedTick + live.session.windowTicks);
    if (!status || !isNewest || !roster.isInStep(peer)) return;
    if (roster.speaksForCoordinator(peer)) this.sealed = Math.max(this.sealed, status.sealed);
    if (this.state !== 'running' || !(status.flags & Flag.InMatch)) return;
    this.parts?.desync.hear(peer, status);
    this.compareClocks(peer, status.clock / CLOCK_STEPS);
  }

  receive(
    peer: Peer,
    message: Message<'snapshotRequest' | 'snapshot' | 'probe' | 'evidence' | 'history' | 'piece' | 'receipt'>,
  ): void {
    if (!this.parts) return;
    if (message.type === 'piece' || message.type === 'receipt') {
      const whole = this.parts.large.receive(peer, message);
      this.parts.snapshots.hear(peer);
      if (whole) this.receive(peer, whole);
    } else if (message.type === 'history') this.parts.snapshots.receive(peer, message);
    else if (message.type === 'snapshot') this.adoptSnapshot(this.parts, peer, message);
    else if (this.state !== 'running') return;
    else if (message.type === 'snapshotRequest') this.parts.donor.answer(peer, message);
    else this.parts.desync.receive(peer, message);
  }

  /** The coordinator's next change to who plays which seat, if one is due. */
  handOverSeats(): Decision | null {
    const { roomState, isCoordinator } = this.services.roster;
    const draft = roomState && isCoordinator && this.live?.handover.update(roomState, this.isReady);
    return draft ? { type: 'publish', draft } : null;
  }

  /** Adds to a draft of the next room state what the decision means for the match. */
  completeDraft(previous: RoomState, decision: Extract<Decision, { draft: RoomState }>): void {
    if (decision.type === 'takeOver') this.takeOver(decision.draft);
    this.live?.handover.endVacatedSpans(previous, decision.draft);
  }

  private takeOver(draft: RoomState): void {
    if (!this.holdsMatch) {
      // We never got the room's history. Our own older one is better than none.
      draft.match = this.hasState ? copyMatch(this.record) : null;
      draft.lostMatch = draft.match === null;
      this.live?.handover.endSpans(draft, () => true);
      this.on('tookOver');
    }
  }

  private on(event: MatchEvent): void {
    this.state = nextState(this.state, event);
  }

  private runTicks({ session, handover }: Parts<S>): void {
    const { roster, loop } = this.services;
    this.limitJump(session);
    // With nobody to keep up with, even a short pause is skipped rather than caught up.
    this.clock.run(roster.time.nowMs, roster.roomState?.members.length === 1 ? QUIET_MS : PAUSE_MS);
    const limit = roster.isCoordinator
      ? handover.deadline.confirmLimit
      : this.state === 'running'
        ? this.sealed
        : 0;
    const stalled = loop.run(session, Math.floor(this.clock.ticks), limit);
    this.clock.ticks -= stalled;
    if (roster.isCoordinator) this.sealed = Math.max(this.sealed, session.confirmedTick);
  }

  /** A clock that has jumped to catch up stops short of the window's end, which leaves time to go on alone. */
  private limitJump({ tick, confirmedTick, windowTicks, game }: RollbackSession<S>): void {
    const { clock } = this;
    const farthest = Math.max(tick + 1, confirmedTick + windowTicks - game.ticksIn(QUIET_MS));
    if (clock.ticks <= farthest) return;
    mark('jumpStopsInWindow');
    clock.ticks = farthest;
  }

  /**
   * It is the commands that count. After a change of coordinator we may hold them all, and not have confirmed
   * them.
   */
  private isHopelesslyBehind(session: RollbackSession<S>): boolean {
    const oldestUseful = this.sealed - session.game.ticksIn(HOPELESS_MS);
    if (session.confirmedTick >= oldestUseful) return false;
    if (session.log.firstIncompleteTick() < oldestUseful) return true;
    mark('followerHoldsBacklog');
    return false;
  }

  private checkForDesync({ session, desync, snapshots }: Parts<S>): void {
    const goodTick = desync.update(this.record.horizon);
    if (goodTick !== null) this.restore(goodTick, session.confirmedStateAt(goodTick) as SavedState, 'repair');
    else if (desync.donor) snapshots.request(desync.donor);
  }

  private setClock(theirTicks: number, peer: Peer | undefined): void {
    this.clock.setFrom(theirTicks, peer?.meter.roundTripMs ?? 0, this.services.roster.time.nowMs);
  }

  private compareClocks(peer: Peer, theirTicks: number): void {
    const { roster } = this.services;
    const mayJump = roster.isCoordinator || roster.speaksForCoordinator(peer);
    if (this.clock.compare(theirTicks, peer.meter, mayJump, roster.time.nowMs)) return;
    if (peer.isCoordinator) this.on('diverged');
    else roster.mesh.dropped.future++;
  }

  /** Whether a record gives every tick that we have confirmed the same commands. */
  private agreesWith(record: MatchRecord): boolean {
    const confirmedTick = this.live?.session.confirmedTick ?? 0;
    const horizon = Math.max(this.record.horizon, record.horizon);
    if (record.amendments !== this.record.amendments || horizon > confirmedTick) return false;
    return firstDifference(this.record.spans, record.spans, horizon) >= confirmedTick;
  }

  private setRecord(session: RollbackSession<S>, record: MatchRecord): void {
    session.log.setSpans(record.spans, Math.max(record.horizon, this.record.horizon));
    this.record = record;
  }

  private claimSpan(session: RollbackSession<S>): void {
    this.services.player.claimSpan(session.log, this.services.roster.me?.seat ?? null);
  }

  private adoptSnapshot(
    { session, snapshots, desync }: Parts<S>,
    peer: Peer,
    snapshot: Message<'snapshot'>,
  ): void {
    const { roster } = this.services;
    const record = roster.roomState?.match;
    const isRepair = this.state === 'running' && peer === desync.donor;
    const isWanted = isRepair || (needsSnapshot(this.state) && roster.speaksForCoordinator(peer));
    const state = isWanted && record && snapshots.take(peer, snapshot);
    if (!state) return;
    this.on('snapshotCame');
    this.setRecord(session, record);
    session.log.resume(snapshot.tick, snapshot.lastCommands);
    this.claimSpan(session);
    if (!isRepair) this.setClock(snapshot.clock, peer);
    this.restore(snapshot.tick, state, isRepair ? 'repair' : this.view ? 'rejoin' : 'join');
  }

  private restore(tick: number, state: SavedState, reason: SnapshotReason): void {
    const { session, desync, snapshots, donor } = this.parts as Parts<S>;
    const { events } = this.services;
    session.restore(tick, state);
    desync.forget();
    snapshots.forget();
    donor.forget();
    if (!this.view) this.announce(session);
    events.emit('snapshot', session.confirmed, tick, reason);
    // Listeners hear of the snapshot before they see the ticks that are predicted from it.
    events.afterEvents(() => this.view && session.repredict(Math.floor(this.clock.ticks)));
  }

  private announce(session: RollbackSession<S>): void {
    const { player, events, now } = this.services;
    session.repredict(session.confirmedTick);
    this.view = createView(this.record, session, player, () => this.clock.read(now()));
    events.emit('matchStart', this.view);
    events.emit('change');
  }
}
