import type { Emitter } from '../emitter.ts';
import type { Game, Simulation } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import type { MatchRecord, RoomState } from '../membership/room-state.ts';
import type { Roster } from '../membership/roster.ts';
import { Throttle } from '../rate-limit.ts';
import type { LocalPlayer } from '../rollback/local-player.ts';
import type { TickLoop } from '../rollback/loop.ts';
import { firstDifference, OPEN } from '../rollback/seat-spans.ts';
import { RollbackSession } from '../rollback/session.ts';
import { JUMP_TICKS } from '../rollback/time-sync.ts';
import type { DesyncReport, MatchView, SnapshotReason } from '../types.ts';
import { MalformedMessage } from '../wire/bits.ts';
import { unpack } from '../wire/message-pack.ts';
import type { Message } from '../wire/messages.ts';
import { CLOCK_STEPS, Flag, type Packet, type Status } from '../wire/packet.ts';
import { DesyncWatch } from './desync.ts';
import { Exchange } from './exchange.ts';
import { openSpanOf } from './handover.ts';

/** A snapshot takes several datagrams, so the first is often lost. The second should already be on its way. */
const SNAPSHOT_RETRY_MS = 80;
/** This far behind the coordinator, the commands we lack are not coming, and a snapshot is quicker. */
const HOPELESS_TICKS = 300;
const CAUGHT_UP_TICKS = 30;

interface MatchHost<S extends Simulation> {
  readonly roster: Roster;
  readonly events: Emitter<S>;
  readonly loop: TickLoop;
  readonly player: LocalPlayer;
  now(): number;
  reportDesync(report: DesyncReport): void;
}

/** This peer's part in one match: it keeps the session on the room state's history, by snapshot if need be. */
export class RoomMatch<S extends Simulation> {
  /** The spans that the session runs on. They are the room state's, unless the two histories have parted. */
  record: MatchRecord;
  /** Null while the game loads, and for a latecomer until its snapshot. */
  session: RollbackSession<S> | null = null;
  view: MatchView<S> | null = null;
  exchange: Exchange | null = null;
  loadedAtMs = Infinity;
  readonly desync: DesyncWatch<S>;
  private readonly host: MatchHost<S>;
  /** Made when the game loads, and taken up once there is a state to put in it. */
  private loadedSession: RollbackSession<S> | null = null;
  private isAttached = false;
  /** Nobody confirms a tick before the coordinator has. */
  private sealed = 0;
  private readonly snapshotThrottle = new Throttle();
  /** For each seat that a bot has taken over. */
  private readonly statesAtLoss: (Int32Array | undefined)[] = [];

  constructor(host: MatchHost<S>, record: MatchRecord) {
    this.host = host;
    this.record = record;
    this.desync = new DesyncWatch(host, (tick, state) => this.restore(tick, state, 'repair'));
  }

  /** Whether this peer could carry the room state's match on. */
  get holdsMatch(): boolean {
    return this.isAttached || !this.record.started;
  }

  get isReady(): boolean {
    const { session } = this;
    if (!session || !this.isAttached) return false;
    const isOnTime = !this.record.started || this.host.loop.clock.ticks - session.tick < JUMP_TICKS;
    return isOnTime && this.sealed - session.confirmedTick < CAUGHT_UP_TICKS;
  }

  loaded(game: Game<S>): void {
    const { events, roster } = this.host;
    this.loadedSession = new RollbackSession(game, {
      predicted: (simulation, tick, resimulated) => events.emit('predicted', simulation, tick, resimulated),
      confirmed: (simulation, tick, commands, humans) =>
        events.emit('confirmed', simulation, tick, commands, humans),
    });
    this.exchange = new Exchange(roster, this.loadedSession.log);
    this.loadedAtMs = roster.time.awakeMs;
    if (this.record.started) return;
    this.session = this.loadedSession;
    this.isAttached = true;
  }

  follow(record: MatchRecord, isNewTerm: boolean, wasAdmitted: boolean): void {
    const { session, host } = this;
    if (isNewTerm) {
      this.sealed = 0;
      this.desync.forget();
    }
    if ((wasAdmitted && record.started) || !this.agreesWith(record, session?.confirmedTick ?? 0))
      this.isAttached = false;
    if (!this.view && !this.isAttached) this.session = null;
    if (!this.session) this.record = record;
    if (!session || !this.isAttached) return;
    this.keepStatesAtLoss(session, record);
    this.setRecord(session, record);
    host.player.claimSpan(session.log, host.roster.me?.seat ?? null);
    if (record.started && !this.view) {
      host.loop.setFrom(host.roster.reachCoordinator(), 0);
      this.announce(session);
    }
  }

  /** For a peer that must take over before its snapshot came. */
  resumeOwnHistory(): void {
    this.isAttached = this.session !== null;
  }

  /** Returns whether a new tick ran. */
  update(roomState: RoomState): boolean {
    const { session } = this;
    const { roster, loop } = this.host;
    if (session && this.sealed - session.confirmedTick > HOPELESS_TICKS && !roster.isCoordinator)
      this.isAttached = false;
    if (!this.isAttached && this.loadedSession) this.requestSnapshot(this.snapshotSource());
    if (!session || !this.view) return false;
    const limit = roster.isCoordinator ? OPEN : this.isAttached ? this.sealed : 0;
    const ticked = loop.run(session, limit, roomState.members.length === 1);
    if (roster.isCoordinator) this.sealed = Math.max(this.sealed, session.confirmedTick);
    if (this.isAttached) this.requestSnapshot(this.desync.update(session, this.record.horizon));
    return ticked;
  }

  writeStatus(status: Status): void {
    const { session } = this;
    status.sealed = this.sealed;
    if (!session || !this.view || !this.isAttached) return;
    status.flags |= Flag.InMatch | (this.desync.hasMajority() ? Flag.Majority : 0);
    status.clock = Math.round(this.host.loop.clock.ticks * CLOCK_STEPS);
    status.confirmed = session.confirmedTick;
    status.checksum = session.checksumAt(session.confirmedTick) ?? 0;
  }

  readPacket(peer: Peer, { commands, status }: Packet, isNewest: boolean): void {
    const { session } = this;
    const { roster, loop } = this.host;
    if (session) this.exchange?.read(peer, commands, isNewest, session.confirmedTick);
    if (!status || !isNewest || !roster.isInStep(peer)) return;
    const speaksForCoordinator = roster.speaksForCoordinator(peer);
    if (speaksForCoordinator) this.sealed = Math.max(this.sealed, status.sealed);
    if (!session || !this.view || !this.isAttached || !(status.flags & Flag.InMatch)) return;
    this.desync.hear(peer, status);
    if (loop.compare(peer, status.clock / CLOCK_STEPS, speaksForCoordinator || roster.isCoordinator)) return;
    if (peer.member?.id === roster.roomState?.coordinator) this.isAttached = false;
    else roster.mesh.dropped.future++;
  }

  receive(peer: Peer, message: Message<'snapshotRequest' | 'snapshot' | 'probe' | 'evidence'>): void {
    const { session } = this;
    if (message.type === 'snapshot') this.adoptSnapshot(peer, message);
    else if (!session || !this.view || !this.isAttached) return;
    else if (message.type === 'snapshotRequest') this.sendSnapshot(peer, session);
    else this.desync.receive(session, peer, message);
  }

  /** Edits the confirmed state, and notes it in the draft so that everyone else takes a snapshot. */
  takeBackPoints(draft: MatchRecord, returningSeat: number): void {
    const { session } = this;
    const earlier = this.statesAtLoss[returningSeat];
    if (!session || !earlier) return;
    session.confirmed.restoreScore?.(earlier);
    this.restore(session.confirmedTick, session.confirmed.state, 'rejoin');
    this.record = { ...this.record, amendments: ++draft.amendments };
  }

  /** Whether a record gives every tick that we have confirmed the same commands. */
  private agreesWith(record: MatchRecord, confirmedTick: number): boolean {
    const horizon = Math.max(this.record.horizon, record.horizon);
    if (record.amendments !== this.record.amendments || horizon > confirmedTick) return false;
    return firstDifference(this.record.spans, record.spans, horizon) >= confirmedTick;
  }

  private setRecord(session: RollbackSession<S>, record: MatchRecord): void {
    session.log.setSpans(record.spans, Math.max(record.horizon, this.record.horizon));
    this.record = record;
  }

  /** Confirmation waits for a silent seat, so when its span is ended the state is still that of the split. */
  private keepStatesAtLoss(session: RollbackSession<S>, record: MatchRecord): void {
    for (const { id, seat, end } of record.spans) {
      if (end !== OPEN && openSpanOf(this.record, seat)?.id === id)
        this.statesAtLoss[seat] = session.confirmed.state.slice();
      else if (end === OPEN) this.statesAtLoss[seat] = undefined;
    }
  }

  private snapshotSource(): Peer | undefined {
    const { roster } = this.host;
    const isInMatch = (peer: Peer) => roster.isInStep(peer) && (peer.status?.flags ?? 0) & Flag.InMatch;
    return (
      roster.reachCoordinator() ?? roster.mesh.peers.find((peer) => peer.meter.working && isInMatch(peer))
    );
  }

  private requestSnapshot(source: Peer | undefined): void {
    if (source && this.snapshotThrottle.allows(this.host.roster.time.nowMs, SNAPSHOT_RETRY_MS)) {
      source.sendAttempt({ type: 'snapshotRequest' });
    }
  }

  private sendSnapshot(peer: Peer, session: RollbackSession<S>): void {
    const { term, revision } = this.host.roster.roomState as RoomState;
    const tick = session.confirmedTick;
    const state = Array.from(session.confirmed.state);
    const lastCommands = session.log.lastCommands(tick);
    peer.sendAttempt({ type: 'snapshot', term, revision, tick, clock: session.tick, state, lastCommands });
  }

  /** Late join, rejoin, spectating and repair all come down to this. */
  private adoptSnapshot(peer: Peer, snapshot: Message<'snapshot'>): void {
    const { roster, loop, player } = this.host;
    const { term, revision, match } = roster.roomState as RoomState;
    const session = this.loadedSession;
    const isRepair = this.isAttached && peer === this.desync.donor;
    const isWanted = isRepair || (!this.isAttached && roster.speaksForCoordinator(peer));
    if (!isWanted || !session || !match || snapshot.term !== term || snapshot.revision !== revision) return;
    if (snapshot.state.length !== session.confirmed.state.length || snapshot.clock < snapshot.tick) {
      throw new MalformedMessage('the snapshot does not fit the game');
    }
    this.session = session;
    this.setRecord(session, match);
    session.log.resume(snapshot.tick, snapshot.lastCommands);
    player.claimSpan(session.log, roster.me?.seat ?? null);
    this.isAttached = true;
    if (!isRepair) {
      loop.setFrom(peer, snapshot.clock);
      this.statesAtLoss.length = 0;
    }
    this.restore(snapshot.tick, snapshot.state, isRepair ? 'repair' : this.view ? 'rejoin' : 'join');
  }

  private restore(tick: number, state: ArrayLike<number>, reason: SnapshotReason): void {
    const session = this.session as RollbackSession<S>;
    session.restore(tick, state);
    this.desync.forget();
    if (!this.view) this.announce(session);
    this.host.events.emit('snapshot', session.confirmed, tick, reason);
    session.repredict(Math.floor(this.host.loop.clock.ticks));
  }

  private announce(session: RollbackSession<S>): void {
    const { loop, player, events, now } = this.host;
    session.repredict(session.confirmedTick);
    this.view = {
      id: this.record.id,
      setup: unpack(this.record.setup),
      predicted: session.predicted,
      confirmed: session.confirmed,
      get tick() {
        return session.tick;
      },
      get fraction() {
        return Math.min(1, Math.max(0, loop.clock.read(now()) - session.tick));
      },
      get confirmedTick() {
        return session.confirmedTick;
      },
      get seat() {
        const span = player.trackIn(session.log)?.span;
        return span?.end === OPEN && session.tick >= span.from ? span.seat : null;
      },
      checksumAt: (tick) => session.checksumAt(tick),
    };
    events.emit('matchStart', this.view);
    events.emit('change');
  }
}
