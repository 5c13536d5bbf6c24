import { isSameStamp, NOTHING } from '../consensus/consensus.ts';
import { DARK_MS, GIVE_UP_MS, QUIET_MS } from '../durations.ts';
import type { EventQueue } from '../event-queue.ts';
import type { AnySimulation } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import type { MatchGame } from '../match-game.ts';
import { partingTick } from '../membership/branches.ts';
import type { Decision, MatchSummary } from '../membership/decision.ts';
import type { Roster } from '../membership/roster.ts';
import { Throttle } from '../rate-limit.ts';
import type { LocalPlayers } from '../rollback/local-players.ts';
import type { TickLoop } from '../rollback/loop.ts';
import { RollbackSession } from '../rollback/session.ts';
import { TickClock } from '../rollback/time-sync.ts';
import type { SavedState } from '../state/saved-state.ts';
import { Attachments } from '../transfer/attachments.ts';
import type { Blobs } from '../transfer/blobs.ts';
import { SnapshotDonor } from '../transfer/snapshot-donor.ts';
import { Snapshots } from '../transfer/snapshots.ts';
import type { MatchView, SnapshotReason } from '../types.ts';
import { MalformedMessage } from '../wire/bits.ts';
import type { Message } from '../wire/messages.ts';
import { CLOCK_STEPS, Flag, type Packet, type Timing } from '../wire/packet.ts';
import type { MatchRecord, MemberRecord, RoomState } from '../wire/records.ts';
import { Actions } from './actions.ts';
import { DesyncWatch } from './desync.ts';
import { Exchange } from './exchange.ts';
import { Handover } from './handover.ts';
import {
  hasState,
  isOnRoomHistory,
  type MatchEvent,
  type MatchState,
  needsSnapshot,
  nextState,
} from './state.ts';
import { createView } from './view.ts';

/** This far behind the others, the commands we lack are not coming, and a snapshot is quicker. */
const TOO_FAR_BEHIND_MS = GIVE_UP_MS - DARK_MS;
const CAUGHT_UP_MS = 2 * QUIET_MS;

/** What a match borrows from its room. All of it outlives the match. */
export interface MatchServices<S extends AnySimulation> {
  readonly roster: Roster;
  readonly events: EventQueue<S>;
  readonly loop: TickLoop;
  readonly player: LocalPlayers;
  now(): number;
  random(): number;
}

/** What exists once the game has loaded. */
interface Parts<S extends AnySimulation> {
  readonly session: RollbackSession<S>;
  readonly actions: Actions;
  readonly exchange: Exchange;
  readonly attachments: Attachments;
  readonly snapshots: Snapshots;
  readonly donor: SnapshotDonor;
  readonly desync: DesyncWatch<S>;
  readonly handover: Handover;
}

/** This peer's part in one match: it keeps the session on the room's history, by snapshot if need be. */
export class RoomMatch<S extends AnySimulation> implements MatchSummary {
  state: MatchState = 'loading';
  /** The spans that the session runs on. They are the room state's, except while resyncing. */
  record: MatchRecord;
  /** Null until the match first runs, and after it has ended. */
  view: MatchView<S> | null = null;
  private readonly clock = new TickClock();
  private parts: Parts<S> | null = null;
  home: RoomState | null = null;
  /** The ticks before this one can never change, whether or not we hold their commands yet. */
  private settled = 0;
  /** A snapshot may lack commands that this peer once said it held. It says nothing until it has them again. */
  private isRecovering = false;
  private readonly holdThrottle = new Throttle();

  constructor(
    private readonly services: MatchServices<S>,
    record: MatchRecord,
  ) {
    this.record = record;
  }

  get tickMs(): number {
    return this.clock.tickMs;
  }

  get confirmedTick(): number {
    return this.live?.session.confirmedTick ?? 0;
  }

  get unconfirmedMs(): number {
    const session = this.view && this.parts?.session;
    return session ? (session.tick - session.confirmedTick) * this.clock.tickMs : 0;
  }

  get flags(): number {
    if (this.state !== 'running') return 0;
    return Flag.InMatch | (this.parts?.desync.hasMajority() ? Flag.Majority : 0);
  }

  get lateSeats(): number {
    return this.state === 'running' ? (this.parts as Parts<S>).handover.deadline.lateSeats : 0;
  }

  /** The parts, if there is a state in the session. */
  get live(): Parts<S> | null {
    return hasState(this.state) ? this.parts : null;
  }

  get blobs(): Blobs | undefined {
    return this.parts?.attachments.blobs;
  }

  get isReady(): boolean {
    const session = this.live?.session;
    if (!session || !isOnRoomHistory(this.state)) return false;
    const isOnTime = !this.record.started || this.clock.ticks - session.tick < this.clock.jumpTicks;
    return isOnTime && this.settled - session.confirmedTick < session.game.ticksIn(CAUGHT_UP_MS);
  }

  loaded(game: MatchGame<S>): void {
    const { events, roster, player, random } = this.services;
    const session = new RollbackSession(game, {
      predicted: (simulation, tick, resimulated) =>
        events.emitNow('predicted', simulation, tick, resimulated),
      confirmed: (simulation, tick, commands, humans) =>
        events.emitNow('confirmed', simulation, tick, commands, humans),
    });
    const attachments = new Attachments(roster, random);
    this.clock.tickMs = game.tickMs;
    this.parts = {
      session,
      attachments,
      actions: new Actions(roster, session, random),
      donor: new SnapshotDonor(roster, session, attachments),
      exchange: new Exchange(roster, session.log, player, game.actions.length),
      snapshots: new Snapshots(roster, game, attachments),
      desync: new DesyncWatch(roster, session, events, attachments),
      handover: new Handover(roster, session, random),
    };
    player.actions = this.parts.actions;
    session.extras.setPlayers(this.record.players);
    this.on(this.record.started ? 'loadedLate' : 'loadedInTime');
  }

  end(): void {
    this.parts?.actions.end();
    if (this.view) this.services.events.emit('matchEnd');
    this.view = null;
  }

  /** Whether a room state's record is of this match. A match that has started never goes back to loading. */
  continuesAs(record: MatchRecord): boolean {
    return record.id === this.record.id && (record.started || !this.record.started);
  }

  /** Takes up a new room state. On one branch no revision can contradict a tick that we have confirmed. */
  follow(roomState: RoomState, isOtherHistory: boolean): void {
    const record = roomState.match as MatchRecord;
    if (roomState.branch !== this.home?.branch) {
      this.settled = 0;
      this.parts?.desync.forget();
    }
    if ((isOtherHistory && record.started) || record.horizon > this.confirmedTick) this.on('diverged');
    const session = this.live?.session;
    if (!session) this.record = record;
    if (!session || this.state === 'resyncing') return;
    this.setRecord(session, roomState);
    this.claimSpans(session);
    if (this.state !== 'awaitingStart' || !record.started) return;
    this.on('started');
    this.setClock(0, this.services.roster.reachLeader());
    this.announce(session);
  }

  /** Returns whether there is anything new to tell the others. */
  update(): boolean {
    if (!this.parts) return false;
    const { session, snapshots, donor, attachments, handover } = this.parts;
    const { roster, player } = this.services;
    if (this.isTooFarBehind(session)) this.on('diverged');
    if (needsSnapshot(this.state)) snapshots.request(this.bestDonor());
    attachments.update();
    if (!this.view) return false;
    donor.update();
    handover.deadline.update();
    const { roundMs, idleMs } = roster.mesh.sendRate;
    const roundTicks = Math.max(1, Math.floor(roundMs / session.game.tickMs));
    const round = Math.floor(session.tick / roundTicks);
    player.roundTicks = roundTicks;
    this.runTicks(session);
    // It changes only as packets go out, so a leader that is a quorum by itself confirms no more than it has said.
    const isNewRound = Math.floor(session.tick / roundTicks) > round;
    const hasNews = this.holdThrottle.allows(roster.time.nowMs, isNewRound ? 0 : idleMs);
    if (hasNews) roster.consensus.hold(this.held());
    if (this.state !== 'running') return hasNews;
    if (hasNews) this.settled = Math.max(this.settled, roster.consensus.confirmable);
    session.confirm(this.settled);
    this.parts.actions.update();
    this.checkForDesync(this.parts);
    return hasNews;
  }

  /** Under the room state, we hold every command or fill of the ticks before this one. */
  held(): number {
    const { match, floor } = this.services.roster.roomState as RoomState;
    if (!match?.started) return 0;
    if (!this.parts || this.state !== 'running') return NOTHING;
    const { session, handover } = this.parts;
    const held = Math.min(session.log.firstIncompleteTick(), Math.max(floor, handover.deadline.holdLimit));
    this.isRecovering &&= held < floor;
    return this.isRecovering ? NOTHING : held;
  }

  readTiming(): Timing | null {
    if (!this.parts || this.state !== 'running') return null;
    const { session } = this.parts;
    const confirmed = session.confirmedTick;
    const clock = Math.round(this.clock.runningTicks * CLOCK_STEPS);
    return { ackDelayMs: 0, paceMs: 0, clock, confirmed, checksum: session.checksumAt(confirmed) ?? 0 };
  }

  readPacket(peer: Peer, { commands, timing }: Packet, isNewest: boolean): void {
    const { live } = this;
    live?.exchange.read(peer, commands, isNewest, live.session.confirmedTick + live.session.windowTicks);
    if (!timing || !isNewest || this.state !== 'running') return;
    if (!peer.has(Flag.InMatch) || !this.services.roster.isInStep(peer)) return;
    if (!this.compareClocks(peer, timing.clock / CLOCK_STEPS)) return;
    // What any member has confirmed is settled. So one with no link to the leader, or to a quorum, still confirms.
    if (!this.services.roster.isLeader) this.settled = Math.max(this.settled, timing.confirmed);
    this.parts?.desync.hear(peer, timing);
  }

  receive(peer: Peer, message: Message<'snapshotRequest' | 'snapshot' | 'probe' | 'evidence'>): void {
    if (!this.parts) return;
    if (message.type === 'snapshot') this.adoptSnapshot(this.parts, peer, message);
    else if (this.state !== 'running') return;
    else if (message.type === 'snapshotRequest') this.parts.donor.answer(peer, message);
    else this.parts.desync.receive(peer, message);
  }

  /** The leader's next change to who plays which seat, if one is due. */
  handOverSeats(): Decision | null {
    const { roomState, isLeader } = this.services.roster;
    const draft = roomState && isLeader && this.live?.handover.update(roomState, this.isReady);
    return draft ? { type: 'publish', draft } : null;
  }

  startsWithout(member: MemberRecord): boolean {
    return this.parts?.handover.startsWithout(member) ?? false;
  }

  /** Adds to a draft of the next room state what it means for the spans. */
  completeDraft(previous: RoomState, draft: RoomState, goesAlone: boolean): void {
    const handover = draft.match?.id === this.record.id ? this.live?.handover : undefined;
    if (goesAlone && this.state === 'resyncing') {
      // We never got the room's history, and go on from our own, in which the seats had other holders.
      handover?.endSpans(draft, () => true);
      this.on('wentAlone');
    }
    handover?.endVacatedSpans(previous, draft);
    handover?.notePlayers(draft, (goesAlone ? draft : previous).match?.started === true);
  }

  private on(event: MatchEvent): void {
    this.state = nextState(this.state, event);
  }

  private runTicks(session: RollbackSession<S>): void {
    const { roster, loop } = this.services;
    // With nobody to keep up with, even a short pause is skipped rather than caught up.
    this.clock.run(roster.time.nowMs, roster.roomState?.members.length === 1 ? QUIET_MS : DARK_MS);
    this.limitJump(session);
    this.clock.ticks -= loop.run(
      session,
      Math.floor(this.clock.ticks),
      this.state === 'running' ? this.settled : 0,
    );
  }

  /** A clock that has jumped to catch up stops short of the window's end, which leaves time to go on alone. */
  private limitJump({ tick, confirmedTick, windowTicks, game }: RollbackSession<S>): void {
    const { clock } = this;
    const farthest = Math.max(tick + 1, confirmedTick + windowTicks - game.ticksIn(QUIET_MS));
    clock.ticks = Math.min(clock.ticks, farthest);
  }

  private isTooFarBehind({ game, log }: RollbackSession<S>): boolean {
    return log.firstIncompleteTick() < this.settled - game.ticksIn(TOO_FAR_BEHIND_MS);
  }

  private checkForDesync({ session, desync, snapshots }: Parts<S>): void {
    const goodTick = desync.update(this.record.horizon);
    if (goodTick !== null) this.restore(goodTick, session.confirmedStateAt(goodTick) as SavedState, 'repair');
    else if (desync.donor) snapshots.request(desync.donor);
  }

  private setClock(theirTicks: number, peer: Peer | undefined): void {
    this.clock.setFrom(theirTicks, peer?.meter.roundTripMs ?? 0, this.services.roster.time.nowMs);
  }

  /** Returns false for a reading too far ahead to be believed. */
  private compareClocks(peer: Peer, theirTicks: number): boolean {
    const { roster } = this.services;
    const mayJump = roster.isLeader || roster.speaksForLeader(peer);
    if (this.clock.compare(theirTicks, peer.meter, mayJump, roster.time.nowMs)) return true;
    if (peer.isLeader) this.on('diverged');
    else roster.mesh.dropped.future++;
    return false;
  }

  private setRecord(session: RollbackSession<S>, roomState: RoomState): void {
    const record = roomState.match as MatchRecord;
    session.log.setSpans(record.spans, Math.max(record.horizon, this.record.horizon));
    session.extras.setPlayers(record.players);
    this.record = record;
    this.home = roomState;
  }

  private claimSpans(session: RollbackSession<S>): void {
    this.services.player.claimSpans(session.log, this.services.roster.mySeats);
  }

  /** The leader, or failing that any member who is in the match. */
  private bestDonor(): Peer | undefined {
    const { roster } = this.services;
    const isInMatch = (peer: Peer) => roster.isInStep(peer) && peer.has(Flag.InMatch);
    return roster.reachLeader() ?? roster.mesh.peers.find((peer) => peer.isWorking && isInMatch(peer));
  }

  private adoptSnapshot(
    { session, snapshots, desync }: Parts<S>,
    peer: Peer,
    snapshot: Message<'snapshot'>,
  ): void {
    const { roster } = this.services;
    const roomState = roster.roomState as RoomState;
    const isRepair = this.state === 'running' && peer === desync.donor;
    // The room that we joined may have lost its quorum, and would then go on alone from before ticks that we confirmed.
    const keptTick = this.home ? Math.min(this.confirmedTick, partingTick(this.home, roomState)) : 0;
    const isWanted =
      isRepair || (needsSnapshot(this.state) && roster.speaksForLeader(peer) && snapshot.tick >= keptTick);
    const isCurrent = snapshot.branch === roomState.branch && isSameStamp(snapshot, roomState);
    if (snapshot.clock < snapshot.tick) throw new MalformedMessage('the snapshot is ahead of its clock');
    const state = snapshots.receive(peer, snapshot, isWanted && isCurrent);
    if (!state) return;
    this.on('snapshotCame');
    this.setRecord(session, roomState);
    session.log.resume(snapshot.tick, snapshot.lastCommands);
    session.receipts.load(snapshot.receipts, session.game.seats);
    this.claimSpans(session);
    if (!isRepair) this.setClock(snapshot.clock, peer);
    this.isRecovering ||= !isRepair;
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
    const { player, roster, events, now } = this.services;
    session.repredict(session.confirmedTick);
    this.view = createView(this.record, session, player, roster, () => this.clock.read(now()));
    events.emit('matchStart', this.view);
    events.emit('change');
  }
}
