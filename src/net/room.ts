// The public face of a room. It runs its parts in order on each update, and carries out what they decide.
// Every change goes through `events.transition`.

import { UPKEEP_MS } from './durations.ts';
import { playEffectsOnce } from './effects.ts';
import { EventQueue } from './event-queue.ts';
import { type PackedAction, packData, sameBytes, unpackValue } from './extras.ts';
import { type AnySimulation, DEFAULT_SEATS, MAX_LOCAL_PLAYERS, MAX_SEATS, TICK_MS } from './game.ts';
import { loadMatchGame } from './game-loader.ts';
import { Mesh } from './link/mesh.ts';
import { Uptime } from './link/uptime.ts';
import { NO_MATCH } from './match/actions.ts';
import { Broadcast } from './match/broadcast.ts';
import { type MatchServices, RoomMatch } from './match/match.ts';
import { commonBranch, lineageOf } from './membership/branches.ts';
import { Chat } from './membership/chat.ts';
import { cleanText } from './membership/clean-text.ts';
import type { Decision } from './membership/decision.ts';
import { createIdentity, type Identity, ownIdOf, randomId } from './membership/identity.ts';
import type { Entry } from './membership/joiner.ts';
import { foundRoom } from './membership/leader.ts';
import { announceMembers, describeMember } from './membership/members.ts';
import { Membership } from './membership/membership.ts';
import { Progress } from './membership/progress.ts';
import { playersOf } from './membership/room-state.ts';
import { Roster } from './membership/roster.ts';
import { balanceEvenAndOdd } from './membership/seating.ts';
import { check, checkOptions, whole } from './options.ts';
import { Throttle } from './rate-limit.ts';
import { LocalPlayers } from './rollback/local-players.ts';
import { TickLoop } from './rollback/loop.ts';
import { readStats } from './room-stats.ts';
import { route } from './router.ts';
import { showValue } from './show-value.ts';
import { Blobs } from './transfer/blobs.ts';
import type { Transport } from './transport.ts';
import type {
  CloseReason,
  FetchOptions,
  Impairment,
  Member,
  Room,
  RoomEvents,
  RoomOptions,
  RoomStats,
  StartOptions,
} from './types.ts';
import { MAX_BLOB_KEY_LENGTH, MAX_NAME_LENGTH, type Request } from './wire/messages.ts';
import { packOpaque, unpackOpaque } from './wire/opaque.ts';
import type { MatchRecord, MemberRecord, RoomState } from './wire/records.ts';

/** Claims the transport's room code, and opens a lobby under it. */
export function createRoom<S extends AnySimulation>(transport: Transport, options: RoomOptions<S>): Room<S> {
  return new RoomHandle(transport, options, 'create');
}

/** Enters the room that has the transport's code, in the lobby or in the middle of a match. */
export function joinRoom<S extends AnySimulation>(transport: Transport, options: RoomOptions<S>): Room<S> {
  return new RoomHandle(transport, options, 'join');
}

/** A room for one, with no network. It is in the lobby when this returns. */
export function soloRoom<S extends AnySimulation>(options: RoomOptions<S>): Room<S> {
  const idle = () => {};
  const transport = { id: 'solo', listen: idle, dial: idle, claimCode: idle, releaseCode: idle, close: idle };
  return new RoomHandle(transport, options, 'solo');
}

const isSeatOrNull = (seat: number | null) =>
  seat === null || (Number.isInteger(seat) && seat >= 0 && seat < MAX_SEATS);

export class RoomHandle<S extends AnySimulation> implements Room<S> {
  closeReason: CloseReason | null = null;
  readonly roster: Roster;
  readonly blobs: Blobs;
  /** This peer's part in the room state's match. */
  play: RoomMatch<S> | null = null;
  /** The branches that this peer's history has been through. More than one means that it went on alone. */
  lineage: readonly number[] = [];
  /** For the lab, which checks what becomes of each. */
  onAction: (action: PackedAction, local: number) => void = () => {};
  private readonly events = new EventQueue<S>((error) => this.closeReason || this.close('game-error', error));
  private readonly identity: Identity;
  private readonly membership: Membership;
  private readonly services: MatchServices<S>;
  private readonly broadcast: Broadcast;
  private readonly lines: Chat;
  private readonly progress: Progress;
  private readonly upkeep = new Throttle();
  private desyncs = 0;
  /** Whether the program has said how many seats it wants. If not, a game's own number is taken. */
  private hasChosenSeats: boolean;

  constructor(
    transport: Transport,
    private readonly options: RoomOptions<S>,
    entry: 'create' | 'join' | 'solo',
  ) {
    const { events } = this;
    const now = () => options.now();
    const random = () => options.random();
    const time = new Uptime(now);
    checkOptions(options, { seats: whole(1, MAX_SEATS), localPlayers: whole(1, MAX_LOCAL_PLAYERS) });
    this.hasChosenSeats = options.seats !== undefined;
    this.identity = createIdentity(options, random);
    const mesh = new Mesh(transport, time, random, {
      called: (peerId) => this.membership.introductions.called(peerId),
      opened: (peer) => {
        roster.identify(peer);
        if (roster.roomState && !peer.isPresent) this.membership.contact.challenge(peer);
      },
      closed: (peer) => roster.hungUp(peer.member),
      message: (peer, message) =>
        events.transition(() => this.carryOut(route(receivers, this.play, peer, message))),
    });
    const roster = new Roster(mesh, time);
    const player = new LocalPlayers((command, tick, local) => options.readCommand(command, tick, local));
    this.roster = roster;
    this.services = { roster, events, loop: new TickLoop(player), player, now, random };
    const policy = options.pickSeat ?? balanceEvenAndOdd;
    this.membership = new Membership(roster, this.identity, random, policy);
    this.broadcast = new Broadcast(roster);
    this.blobs = new Blobs(roster, random, (key) => options.provideBlob?.(key as string));
    this.progress = new Progress(roster);
    this.lines = new Chat(roster, random, (from, text) =>
      events.emit('chat', describeMember(roster, from), text),
    );
    const receivers = {
      roster,
      membership: this.membership,
      chat: this.lines,
      progress: this.progress,
      blobs: this.blobs,
    };
    events.on('desync', () => this.desyncs++);
    playEffectsOnce(events);

    const { joiner } = this.membership;
    const caller: Entry = {
      keepTrying: (failure) => !this.closeReason && (options.keepTrying?.(failure) ?? false),
      onFailure: (reason) => this.decide(() => ({ type: 'close', reason })),
    };
    const found = () =>
      this.decide(() => {
        const id = ownIdOf(this.identity.secret, entry === 'solo');
        const roomState = foundRoom(
          this.identity,
          id,
          transport.id,
          options.seats ?? DEFAULT_SEATS,
          random,
          policy,
        );
        return { type: 'adopt', roomState, wasAdmitted: false };
      });
    if (entry === 'join') joiner.enterByCode(caller);
    else if (entry === 'create') joiner.claimCode(found, caller);
    else found();
  }

  get phase() {
    const { roomState } = this.roster;
    if (this.closeReason) return 'closed';
    if (!roomState) return 'connecting';
    if (!roomState.match) return 'lobby';
    return this.match ? 'match' : 'loading';
  }

  get secret() {
    return this.identity.secret;
  }

  get members() {
    const listed = this.roster.roomState?.members.filter(({ presence }) => presence !== 'removed') ?? [];
    return listed.flatMap((member) => playersOf(member).map((_, local) => this.describe(member, local)));
  }

  get me() {
    return this.roster.me ? this.describe(this.roster.me, 0) : null;
  }

  get localPlayers() {
    return this.membership.ownPlayers.count;
  }

  set localPlayers(count: number) {
    check({ localPlayers: count }, { localPlayers: whole(1, MAX_LOCAL_PLAYERS) });
    this.membership.ownPlayers.count = count;
    this.decide(() => this.membership.askForPlayers());
  }

  get isCoordinator() {
    return this.roster.isCoordinator;
  }

  get locked() {
    return this.roster.roomState?.locked ?? false;
  }

  get seatCount() {
    return this.configured?.seatCount ?? DEFAULT_SEATS;
  }

  get settings() {
    const { configured } = this;
    return (configured && unpackOpaque(configured.settings)) ?? null;
  }

  /** A host that does not lead sees its own last change at once, so that the next can build on it. */
  private get configured() {
    const asked = this.isCoordinator ? this.membership.requests.unserved.map(({ request }) => request) : [];
    return asked.findLast((request) => request.type === 'configure') ?? this.roster.roomState;
  }

  get match() {
    return this.play?.view ?? null;
  }

  get inputDelay() {
    return this.services.player.delaySetting;
  }

  set inputDelay(delay: number | 'auto') {
    this.services.player.delaySetting = delay;
  }

  get impairment() {
    return this.roster.mesh.impairer.impairment;
  }

  set impairment(impairment: Impairment) {
    this.roster.mesh.impairer.impairment = impairment;
  }

  update(): void {
    if (this.closeReason || !this.events.isIdle) return;
    let hasNews = false;
    this.roster.time.pulse();
    this.decide(() => this.membership.joiner.update());
    this.decide(() => this.membership.update(this.play));
    this.events.transition(() => {
      hasNews = this.play?.update() ?? false;
    });
    this.decide(() => this.play?.handOverSeats() ?? this.membership.tidy(this.play));
    if (!this.closeReason) this.events.transition(() => this.send(hasNews));
  }

  on<E extends keyof RoomEvents<S>>(event: E, listener: RoomEvents<S>[E]): () => void {
    return this.events.on(event, listener);
  }

  stats(): RoomStats {
    return readStats(this.roster.mesh, this.services.loop, this.services.player, this.desyncs);
  }

  rename(typed: string, local = 0): void {
    this.checkLocal(local);
    const name = cleanText(typed, MAX_NAME_LENGTH);
    if (local > 0 && name) this.membership.ownPlayers.names[local] = name;
    if (local > 0) this.decide(() => this.membership.askForPlayers());
    else {
      this.identity.name = name || this.identity.name;
      this.decide(() => this.membership.ask({ type: 'rename', name: this.identity.name }));
    }
  }

  chooseSeat(seat: number | null, local = 0): void {
    this.checkLocal(local);
    if (isSeatOrNull(seat)) this.decide(() => this.membership.ask({ type: 'chooseSeat', seat, local }));
  }

  setData(value: unknown, local = 0): void {
    this.checkLocal(local);
    const { data } = this.membership.ownPlayers;
    const [before, after] = [data[local], packData(value)];
    if (before && sameBytes(before, after)) return;
    data[local] = after;
    this.decide(() => {
      const decision = this.membership.askForPlayers();
      if (!decision) this.events.emit('change');
      return decision;
    });
  }

  act(name: string, payload?: unknown, local = 0): Promise<number> {
    this.checkLocal(local);
    const asked = this.match && this.play?.live?.actions.ask(name, payload, local);
    const tick = asked?.tick ?? Promise.reject(new Error(NO_MATCH));
    if (asked?.action) this.onAction(asked.action, local);
    // Most callers do not wait for it, and a match that ends is no error of theirs.
    tick.catch(() => {});
    return tick;
  }

  chat(text: string): boolean {
    return !this.closeReason && this.lines.say(text);
  }

  fetchBlob(key: string, options: FetchOptions = {}): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      if (this.closeReason) throw new Error('The room closed.');
      if (key.length > MAX_BLOB_KEY_LENGTH)
        throw new RangeError(`A key has at most ${MAX_BLOB_KEY_LENGTH} characters.`);
      this.blobs.fetch(key, options, (outcome) =>
        outcome instanceof Error ? reject(outcome) : resolve(outcome),
      );
    });
  }

  reportProgress(share: number | null): void {
    this.progress.report(share);
  }

  progressOf(memberId: string): number | null {
    return this.progress.of(memberId);
  }

  leave(): void {
    this.decide(() => ({ type: 'close', reason: 'left' }));
  }

  configure(settings: unknown, chosenSeats?: number): boolean {
    const seatCount = chosenSeats ?? this.seatCount;
    if (!Number.isInteger(seatCount) || seatCount < 1 || seatCount > MAX_SEATS) {
      throw new RangeError(`A room has 1 to ${MAX_SEATS} seats.`);
    }
    this.hasChosenSeats ||= chosenSeats !== undefined;
    return this.askAsHost({ type: 'configure', settings: packOpaque(settings, 'settings'), seatCount });
  }

  assignSeat(memberId: string, seat: number | null): boolean {
    return (
      isSeatOrNull(seat) && this.lists(memberId) && this.askAsHost({ type: 'assignSeat', memberId, seat })
    );
  }

  start(setup: unknown, { seats }: StartOptions = {}): boolean {
    const request = {
      setup: packOpaque(setup, 'setup'),
      seats: seats === undefined ? null : this.checkSeats(seats),
    };
    return this.askAsHost({ type: 'start', id: randomId(this.services.random), ...request });
  }

  returnToLobby(): boolean {
    return this.askAsHost({ type: 'returnToLobby' });
  }

  setLocked(locked: boolean): boolean {
    return this.askAsHost({ type: 'lock', locked: Boolean(locked) });
  }

  remove(memberId: string): boolean {
    return this.lists(memberId) && this.askAsHost({ type: 'remove', memberId });
  }

  /** This page sees its own data at once, so that the next change can build on it. */
  private describe(record: MemberRecord, local: number): Member {
    const member = describeMember(this.roster, record, local);
    const own = member.isMe && this.membership.ownPlayers.data[local];
    return own ? { ...member, data: unpackValue(own) } : member;
  }

  private checkLocal(local: number): void {
    check({ local }, { local: whole(0, this.localPlayers - 1) });
  }

  private checkSeats(seats: readonly (string | null)[]): (string | null)[] {
    if (!Array.isArray(seats) || seats.length > MAX_SEATS)
      throw new RangeError(
        `seats must be a list of at most ${MAX_SEATS} member ids, not ${showValue(seats)}.`,
      );
    return Array.from(seats, (id = null, seat) => {
      if (id === null || (this.lists(id) && seats.indexOf(id) === seat)) return id;
      throw new RangeError(
        `seats[${seat}] is ${showValue(id)}, which ${this.lists(id) ? 'has a seat already' : "is no member's id"}.`,
      );
    });
  }

  private lists(memberId: string): boolean {
    return this.members.some(({ id }) => id === memberId);
  }

  private send(hasNews: boolean): void {
    const { roster } = this;
    if (this.upkeep.allows(roster.time.nowMs, UPKEEP_MS)) {
      roster.mesh.maintain(this.membership.wantedPeers());
      this.services.player.adaptDelay(
        roster.time.nowMs,
        roster.playerRoundTripsMs(),
        this.match?.game.tickMs ?? TICK_MS,
      );
    }
    this.broadcast.update(this.play, hasNews);
    this.blobs.update(Boolean(roster.roomState?.match?.started));
    this.lines.update();
    this.progress.update();
    roster.mesh.impairer.flush();
  }

  private askAsHost(request: Request): boolean {
    const mayAsk = this.isCoordinator && !this.closeReason;
    this.decide(() => (this.isCoordinator ? this.membership.ask(request) : null));
    return mayAsk;
  }

  private decide(ask: () => Decision | null): void {
    this.events.transition(() => this.closeReason || this.carryOut(ask()));
  }

  private carryOut(decision: Decision | null): void {
    if (!decision) return;
    if (decision.type === 'close') this.close(decision.reason);
    else if (decision.type === 'adopt') this.adopt(decision.roomState, decision.wasAdmitted);
    else {
      const goesAlone = decision.type === 'goAlone';
      this.play?.completeDraft(this.roster.roomState as RoomState, decision.draft, goesAlone);
      this.adopt(this.membership.finish(decision.draft, goesAlone, this.play), false);
    }
  }

  /** The one way in which the room state changes. */
  private adopt(next: RoomState, wasAdmitted: boolean): void {
    const { events, roster } = this;
    const previous = roster.roomState;
    const isMerge = wasAdmitted && previous !== null && previous.branch !== next.branch;
    this.membership.hold(next);
    this.lineage = lineageOf(next);
    // Parts that have been apart for too long are different rooms, and one's match is not the other's.
    const isSameRoom = !isMerge || commonBranch(previous, next) !== undefined;
    const isSameMatch = isSameRoom && next.match !== null && this.play?.continuesAs(next.match) === true;
    if (isSameMatch) this.play?.follow(next, isMerge);
    else this.endMatch();

    if (!previous) events.emit('joined');
    else announceMembers(roster, events, previous);
    if (previous && wasAdmitted) events.emit('merged');
    if (next.match && !isSameMatch) this.beginMatch(next.match);
    roster.consensus.hold(this.play?.held() ?? 0);
    events.emit('change');
  }

  private beginMatch(record: MatchRecord): void {
    const play = new RoomMatch(this.services, record);
    this.play = play;
    loadMatchGame(this.events, this.options, record, {
      isWanted: () => this.play === play,
      loaded: (game) => {
        play.loaded(game);
        this.fitSeats(game.seats);
      },
      failed: (error) => this.close('load-failed', error),
    });
  }

  /** A game with fewer seats shrinks the room. One with more widens it, unless a number was chosen. */
  private fitSeats(seats: number): void {
    const mayWiden = !this.hasChosenSeats && this.seatCount === DEFAULT_SEATS;
    if (seats < this.seatCount || (seats > this.seatCount && mayWiden))
      this.askAsHost({ type: 'resize', seatCount: seats });
  }

  private endMatch(): void {
    this.play?.end();
    this.play = null;
  }

  private close(reason: CloseReason, error?: unknown): void {
    const { mesh } = this.roster;
    this.closeReason = reason;
    for (const peer of mesh.peers) {
      peer.sendAttempt({ type: 'goodbye' });
      peer.sendReliably({ type: 'goodbye' });
    }
    mesh.close();
    this.blobs.close();
    this.endMatch();
    this.events.emit('closed', reason, error);
    this.events.emit('change');
  }
}
