// The short way from a game to people playing it: one call, which makes the usual choices for a page.

import { demandFunction } from '../check.ts';
import type { Game, Simulation } from '../game.ts';
import { MatchGame } from '../match-game.ts';
import { createRoom, joinRoom } from '../room.ts';
import { createRoomCode, parseRoomCode } from '../room-code.ts';
import { checksumOfEncoded, encode } from '../state/encode.ts';
import type { CloseReason, Room } from '../types.ts';
import { createPeerJsTransport, type IceServer } from './peerjs-transport.ts';
import { SIGNALLING_FOLDER } from './site-config.ts';
import { startTicker } from './ticker.ts';

const SECRET_KEY = 'coldsnap.secret.';
/** A room needs at least 60 updates a second, and a game may have 120 ticks. */
const UPDATE_MS = 6;
/** Two pages may open the same empty room at once, and the one that loses the race joins instead. */
const MAX_ATTEMPTS = 4;

export interface OpenRoomOptions<S extends Simulation, Name extends string> {
  readonly game: Game<S> & { readonly commandFields: readonly { readonly name: Name }[] };
  /** The local player's command, by field. `true` is 1, and a field that is left out is 0. */
  input(tick: number): Partial<Record<NoInfer<Name>, number | boolean>>;
  /** The player's. */
  readonly name?: string;
  /** Peers must give the same one. By default it covers the game's commands, seats and tick rate, but not its rules. */
  readonly version?: string;
  /** What the match is started with. */
  readonly setup?: unknown;
  /** Leaves `room.start` to the program. Otherwise the match starts at once, and others join it as they come. */
  readonly lobby?: boolean;
  /** A PeerJS server's URL. By default that of a `coldsnap serve` at the page's own origin. */
  readonly signalling?: string;
  /** STUN and TURN servers. None by default. */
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

/** Where storage is forbidden, a reload merely takes a new seat. */
function withStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(sessionStorage);
  } catch {
    return undefined;
  }
}

/** It is stored only while no page is using it, since a tab that is duplicated copies its storage. */
function takeSecret(code: string): string | undefined {
  const secret = withStorage((storage) => storage.getItem(SECRET_KEY + code));
  withStorage((storage) => storage.removeItem(SECRET_KEY + code));
  return secret ?? undefined;
}

/** Runs the room until it closes. */
function run(room: Room<Simulation>, code: string): void {
  const running = new AbortController();
  const { signal } = running;
  const keepSecret = () => withStorage((storage) => storage.setItem(SECRET_KEY + code, room.secret));
  room.on('closed', () => running.abort());
  startTicker(
    signal,
    () => room.update(),
    () => UPDATE_MS,
  );
  addEventListener('pagehide', keepSecret, { signal });
  // A page that comes back from the browser's history has lost its connections.
  addEventListener('pageshow', (event) => event.persisted && location.reload(), { signal });
}

function writeCommand(command: Int32Array, names: readonly string[], input: object | undefined): void {
  for (const [name, value] of Object.entries(input ?? {})) {
    if (!names.includes(name))
      throw new RangeError(`input gave "${name}", but the fields are ${names.join(', ')}.`);
    command[names.indexOf(name)] = Math.round(Number(value));
  }
}

/**
 * Joins the room in the page's address, or opens one and puts it there. It resolves once this peer is in the room,
 * before any match event. If the room cannot be entered it rejects, with the close reason as the error's `cause`.
 */
export async function openRoom<S extends Simulation, Name extends string>(
  options: OpenRoomOptions<S, Name>,
): Promise<Room<S>> {
  const { game, name = 'Player', setup = null, iceServers = [] } = options;
  const { commandFields, seats, tickRate } = MatchGame.of(game);
  demandFunction('input', options.input);
  const names = commandFields.map((field) => field.name);
  const shape = [
    commandFields.map(({ name, kind, bits, presses }) => [name, kind, bits, presses]),
    seats,
    tickRate,
  ];
  const signalling = new URL(options.signalling ?? `/${SIGNALLING_FOLDER}`, location.href).href;
  const { code, isNew } = findCode();
  const secret = takeSecret(code);

  let enter = isNew ? createRoom : joinRoom;
  for (let attempt = 1; ; attempt++) {
    const room = enter(await createPeerJsTransport({ code, signalling, iceServers }), {
      version: options.version ?? `game ${checksumOfEncoded(encode(shape))}`,
      name,
      secret,
      seats,
      random,
      now: () => performance.now(),
      loadGame: () => game,
      readCommand: (command, tick) => writeCommand(command, names, options.input(tick)),
    });
    run(room as Room<Simulation>, code);
    if (!options.lobby) room.on('change', () => room.phase === 'lobby' && room.start(setup));
    const failure = await new Promise<CloseReason | null>((resolve) => {
      room.on('joined', () => resolve(null));
      room.on('closed', resolve);
    });
    if (!failure) {
      room.on('closed', (reason, error) => reason === 'load-failed' && reportError(error));
      return room;
    }
    const isWrongWayIn = failure === 'not-found' || failure === 'code-taken';
    if (!isWrongWayIn || attempt === MAX_ATTEMPTS)
      throw new Error(`Room ${code} at ${signalling} could not be entered: ${failure}.`, { cause: failure });
    enter = failure === 'not-found' ? createRoom : joinRoom;
  }
}
