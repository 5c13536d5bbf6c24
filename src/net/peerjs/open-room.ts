// The short way from a game to people playing it: one call, which makes the usual choices for a page.

import { writeInput } from '../command-fields.ts';
import type { AnySimulation, Game } from '../game.ts';
import { MatchGame } from '../match-game.ts';
import { check, FUNCTION } from '../options.ts';
import { createRoom, joinRoom } from '../room.ts';
import { createRoomCode, parseRoomCode } from '../room-code.ts';
import { checksumOfEncoded, encode } from '../state/encode.ts';
import type { CloseReason, Room } from '../types.ts';
import { roomId, roomOfId } from './ids.ts';
import { createPeerJsTransport, type IceServer } from './peerjs-transport.ts';
import { SeatKeeper } from './seat-keeper.ts';
import { loadIceServers, SIGNALLING_FOLDER } from './site-config.ts';
import { startTicker } from './ticker.ts';

/** A room needs at least 60 updates a second, and a game may have 120 ticks. */
const UPDATE_MS = 6;
/** Two pages may open the same empty room at once, and the one that loses the race joins instead. */
const MAX_ATTEMPTS = 4;

export interface OpenRoomOptions<S extends AnySimulation, Name extends string> {
  readonly game: Game<S> & { readonly commandFields: readonly { readonly name: Name }[] };
  /** A local player's command, by field. `true` is 1, and a field that is left out is 0. */
  input(tick: number, local: number): Partial<Record<NoInfer<Name>, number | boolean>>;
  /** The player's. */
  readonly name?: string;
  /** The room to join or open. The page's address is then neither read nor changed. */
  readonly code?: string;
  /** How many play at this page: 1 to 4. By default 1, or as many as before a reload. */
  readonly localPlayers?: number;
  /** Watches, and takes no seat. */
  readonly spectate?: boolean;
  /** Peers must give the same one. By default it covers the game's commands, seats and tick rate, but not its rules. */
  readonly version?: string;
  /** What the match is started with. */
  readonly setup?: unknown;
  /** Leaves `room.start` to the program. Otherwise the match starts at once, and others join it as they come. */
  readonly lobby?: boolean;
  /** A PeerJS server's URL. By default that of a `coldsnap serve` at the page's own origin. */
  readonly signalling?: string;
  /** STUN and TURN servers. By default those that the signalling server names. */
  readonly iceServers?: IceServer[];
}

const random = () => crypto.getRandomValues(new Uint32Array(1))[0] / 0x1_0000_0000;

/** The code in the page's address. If there is none, a new one is put there. */
function findCode(): { code: string; isNew: boolean } {
  const url = new URL(location.href);
  const given = url.searchParams.get('room');
  const code = given ? parseRoomCode(given) : createRoomCode(random);
  if (!code)
    throw new RangeError(`The page's address has room=${given?.slice(0, 40)}, which is not a room code.`);
  url.searchParams.set('room', code);
  history.replaceState(history.state, '', url);
  return { code, isNew: !given };
}

/** A code is read as people type it. A program may also choose a name of its own, such as `lobby`. */
function checkCode(given: string): string {
  const code = parseRoomCode(given) ?? given.toUpperCase();
  if (roomOfId(roomId(code)) === code) return code;
  throw new RangeError(`code must be 1 to 32 letters and digits, and is "${given.slice(0, 40)}".`);
}

/** A server that has none to give, or does not answer, must not keep the page from trying its signalling. */
async function findIceServers(signalling: string, given?: IceServer[]) {
  if (given) return { iceServers: given };
  const refreshIceServers = () => loadIceServers(signalling);
  return { iceServers: await refreshIceServers().catch(() => []), refreshIceServers };
}

/** Runs the room until it closes. */
function run(room: Room<AnySimulation>, seat: SeatKeeper): void {
  const running = new AbortController();
  const { signal } = running;
  seat.secret = room.secret;
  room.on('closed', () => running.abort());
  const pulse = () => {
    seat.renew();
    room.update();
  };
  startTicker(signal, pulse, () => UPDATE_MS);
  // A page that comes back from the browser's history has lost its connections.
  addEventListener('pageshow', (event) => event.persisted && location.reload(), { signal });
}

/**
 * Joins the room in the page's address, or opens one and puts it there. It resolves once this peer is in the room,
 * before any match event. If the room cannot be entered it rejects, with the close reason as the error's `cause`.
 */
export async function openRoom<S extends AnySimulation, Name extends string>(
  options: OpenRoomOptions<S, Name>,
): Promise<Room<S>> {
  const { game, name = 'Player', setup = null, spectate } = options;
  const { commandFields, seats, tickRate, actions } = MatchGame.of(game);
  check(options, { input: FUNCTION });
  const shape = [
    commandFields.map(({ name, kind, bits, presses, min, max }) => [name, kind, bits, presses, min, max]),
    actions,
    seats,
    tickRate,
  ];
  const signalling = new URL(options.signalling ?? `/${SIGNALLING_FOLDER}`, location.href).href;
  const { code, isNew } =
    options.code === undefined ? findCode() : { code: checkCode(options.code), isNew: false };
  const ice = await findIceServers(signalling, options.iceServers);
  const seat = new SeatKeeper(code);
  addEventListener('pagehide', () => seat.release());

  let enter = isNew ? createRoom : joinRoom;
  for (let attempt = 1; ; attempt++) {
    const room = enter(await createPeerJsTransport({ code, signalling, ...ice }), {
      version: options.version ?? `game ${checksumOfEncoded(encode(shape))}`,
      name,
      secret: seat.secret,
      spectate,
      localPlayers: options.localPlayers,
      seats,
      random,
      now: () => performance.now(),
      loadGame: () => game,
      readCommand: (command, tick, local) => writeInput(commandFields, options.input(tick, local), command),
    });
    run(room as Room<AnySimulation>, seat);
    if (!options.lobby) room.on('change', () => room.phase === 'lobby' && room.start(setup));
    const failure = await new Promise<CloseReason | null>((resolve) => {
      room.on('joined', () => resolve(null));
      room.on('closed', resolve);
    });
    if (!failure) {
      room.on(
        'closed',
        (reason, error) => (reason === 'load-failed' || reason === 'game-error') && reportError(error),
      );
      room.on('closed', (reason) =>
        reason === 'left' || reason === 'removed' ? seat.forget() : seat.release(),
      );
      return room;
    }
    const isWrongWayIn = failure === 'not-found' || failure === 'code-taken';
    if (!isWrongWayIn || attempt === MAX_ATTEMPTS) {
      seat.release();
      throw new Error(`Room ${code} at ${signalling} could not be entered: ${failure}.`, { cause: failure });
    }
    enter = failure === 'not-found' ? createRoom : joinRoom;
  }
}
