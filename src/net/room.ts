import { Engine } from './engine.ts';
import { MAX_SEATS, type Simulation } from './game.ts';
import { setSeatCount, swapIntoSeat } from './membership/admission.ts';
import { cleanText } from './membership/clean-text.ts';
import { randomId } from './membership/identity.ts';
import { describeMember } from './membership/members.ts';
import { memberById } from './membership/room-state.ts';
import type { Transport } from './transport.ts';
import type { FetchOptions, Impairment, Room, RoomEvents, RoomOptions, RoomStats } from './types.ts';
import { MalformedMessage } from './wire/bits.ts';
import { pack, unpack } from './wire/message-pack.ts';
import { MAX_ID_LENGTH, MAX_NAME_LENGTH, MAX_OPAQUE_BYTES, type Message } from './wire/messages.ts';

/** Claims the transport's room code, and opens a lobby under it. */
export function createRoom<S extends Simulation>(transport: Transport, options: RoomOptions<S>): Room<S> {
  const engine = createEngine(transport, options);
  engine.joiner.holdCode(true, (outcome) => {
    if (engine.closeReason) return;
    if (outcome === 'claimed') engine.found();
    else engine.close(outcome === 'taken' ? 'code-taken' : outcome);
  });
  return new RoomHandle(engine);
}

/** Enters the room that has the transport's code, in the lobby or in the middle of a match. */
export function joinRoom<S extends Simulation>(transport: Transport, options: RoomOptions<S>): Room<S> {
  const engine = createEngine(transport, options);
  engine.joiner.enterByCode();
  return new RoomHandle(engine);
}

/** A room for one, with no network. It is in the lobby when this returns. */
export function soloRoom<S extends Simulation>(options: RoomOptions<S>): Room<S> {
  const idle = () => {};
  const engine = createEngine(
    { id: 'solo', listen: idle, dial: idle, claimCode: idle, releaseCode: idle, close: idle },
    options,
  );
  engine.found();
  return new RoomHandle(engine);
}

function createEngine<S extends Simulation>(transport: Transport, options: RoomOptions<S>): Engine<S> {
  if (options.version.length > MAX_ID_LENGTH)
    throw new RangeError(`A version has at most ${MAX_ID_LENGTH} characters.`);
  const secret = options.secret?.slice(0, MAX_ID_LENGTH);
  return new Engine(transport, secret === options.secret ? options : { ...options, secret });
}

function packOpaque(value: unknown, what: string): Uint8Array {
  const bytes = Uint8Array.from(pack(value));
  if (bytes.length > MAX_OPAQUE_BYTES)
    throw new RangeError(`The ${what} must fit in ${MAX_OPAQUE_BYTES} bytes.`);
  if (unpackOpaque(bytes) === undefined) throw new TypeError(`The ${what} must be plain data.`);
  return bytes;
}

function unpackOpaque(bytes: Uint8Array): unknown {
  try {
    return unpack(bytes);
  } catch (error) {
    if (error instanceof MalformedMessage) return undefined;
    throw error;
  }
}

export class RoomHandle<S extends Simulation> implements Room<S> {
  readonly engine: Engine<S>;

  constructor(engine: Engine<S>) {
    this.engine = engine;
  }

  get phase() {
    const { closeReason, roster, play } = this.engine;
    if (closeReason) return 'closed';
    if (!roster.roomState) return 'connecting';
    if (!roster.roomState.match) return 'lobby';
    return play?.view ? 'match' : 'loading';
  }

  get closeReason() {
    return this.engine.closeReason;
  }

  get secret() {
    return this.engine.secret;
  }

  get members() {
    const { roster } = this.engine;
    const listed = roster.roomState?.members.filter(({ presence }) => presence !== 'removed') ?? [];
    return listed.map((member) => describeMember(roster, member));
  }

  get me() {
    const { roster } = this.engine;
    return roster.me ? describeMember(roster, roster.me) : null;
  }

  get isCoordinator() {
    return this.engine.roster.isCoordinator;
  }

  get locked() {
    return this.engine.roster.roomState?.locked ?? false;
  }

  get seatCount() {
    return this.engine.roster.roomState?.seatCount ?? MAX_SEATS;
  }

  get settings() {
    const { roomState } = this.engine.roster;
    return (roomState && unpackOpaque(roomState.settings)) ?? null;
  }

  get match() {
    return this.engine.play?.view ?? null;
  }

  get inputDelay() {
    return this.engine.player.delaySetting;
  }

  set inputDelay(delay: number | 'auto') {
    this.engine.player.delaySetting = delay;
  }

  get impairment() {
    return this.engine.roster.mesh.impairment;
  }

  set impairment(impairment: Impairment) {
    this.engine.roster.mesh.impairment = impairment;
  }

  update(): void {
    this.engine.update();
  }

  on<E extends keyof RoomEvents<S>>(event: E, listener: RoomEvents<S>[E]): () => void {
    return this.engine.events.on(event, listener);
  }

  stats(): RoomStats {
    const { roster, loop, player, desyncs } = this.engine;
    const links = roster.mesh.peers.flatMap((peer) => {
      if (peer.member?.presence !== 'present' || peer !== roster.mesh.find(peer.link.peerId)) return [];
      const {
        roundTripMs: pingMs,
        jitterMs,
        lossPercent,
        sentBytesPerSecond,
        receivedBytesPerSecond,
      } = peer.meter;
      return {
        memberId: peer.member.id,
        pingMs,
        jitterMs,
        lossPercent,
        sentBytesPerSecond,
        receivedBytesPerSecond,
      };
    });
    const { rollbacks, stalledTicks } = loop;
    const counts = { rollbacks, stalledTicks, desyncs, droppedPackets: { ...roster.mesh.dropped } };
    return { links, inputDelay: player.delay, rollbackDepths: loop.recentDepths(), ...counts };
  }

  rename(name: string): void {
    this.engine.name = cleanText(name, MAX_NAME_LENGTH) || this.engine.name;
    this.ask({ type: 'rename', name: this.engine.name });
  }

  chooseSeat(seat: number | null): void {
    this.ask({ type: 'chooseSeat', seat });
  }

  chat(text: string): boolean {
    return !this.closeReason && this.engine.chat.say(text);
  }

  fetchBlob(key: string, options: FetchOptions = {}): Promise<Uint8Array> {
    return this.closeReason
      ? Promise.reject(new Error('The room closed.'))
      : this.engine.blobs.fetch(key, options);
  }

  leave(): void {
    this.engine.close('left');
  }

  configure(settings: unknown, seatCount = this.seatCount): void {
    if (!Number.isInteger(seatCount) || seatCount < 1 || seatCount > MAX_SEATS) {
      throw new RangeError(`A room has 1 to ${MAX_SEATS} seats.`);
    }
    const { coordinator } = this.engine;
    coordinator.revise((draft) => {
      draft.settings = packOpaque(settings, 'settings');
      setSeatCount(draft, seatCount, coordinator.isForfeit);
    });
  }

  assignSeat(memberId: string, seat: number | null): void {
    this.engine.coordinator.revise((draft) => {
      const member = memberById(draft, memberId);
      if (member?.presence === 'present' && !draft.match) swapIntoSeat(draft, member, seat);
    });
  }

  start(setup: unknown): void {
    this.engine.coordinator.revise((draft) => {
      const id = randomId(this.engine.random);
      draft.match = {
        id,
        setup: packOpaque(setup, 'setup'),
        started: false,
        amendments: 0,
        horizon: 0,
        spans: [],
      };
    });
  }

  returnToLobby(): void {
    this.engine.coordinator.revise((draft) => Object.assign(draft, { match: null }));
  }

  setLocked(locked: boolean): void {
    this.engine.coordinator.revise((draft) => Object.assign(draft, { locked }));
  }

  remove(memberId: string): void {
    this.engine.coordinator.revise((draft) => {
      const member = memberById(draft, memberId);
      if (member && memberId !== draft.coordinator)
        Object.assign(member, { presence: 'removed', seat: null });
    });
  }

  private ask(wish: Message<'rename' | 'chooseSeat'>): void {
    const { roster, coordinator } = this.engine;
    if (roster.me && roster.isCoordinator) coordinator.grant(roster.me.id, wish);
    else
      roster.mesh.peers
        .find((peer) => peer.member && peer.member.id === roster.roomState?.coordinator)
        ?.sendReliably(wish);
  }
}
