// The short way from a game to people playing it: one call, which makes the usual choices for a page.

import { writeInput } from '../command-fields.ts';
import type { AnySimulation, Game } from '../game.ts';
import { MatchGame } from '../match-game.ts';
import { check, FUNCTION } from '../options.ts';
import { createRoom, joinRoom } from '../room.ts';
import { createRoomCode, parseRoomCode } from '../room-code.ts';
import { checksumOfEncoded, encode } from '../state/encode.ts';
import type { CloseReason, Room, RoomOptions } from '../types.ts';
import { loadIceServers, SIGNALLING_FOLDER } from './ice-servers.ts';
import { roomId, roomOfId } from './ids.ts';
import { createPeerJsTransport, type IceServer, type PeerJsOptions } from './peerjs-transport.ts';
import { restoreRoom } from './reopen.ts';
import { runRoom } from './run-room.ts';
import { SeatKeeper } from './seat-keeper.ts';

/** When everyone has reloaded together, the host should be the one to open the room again. */
const HOST_HEAD_START_MS = 3000;
/** Two pages may open the same empty room at once, and the one that loses the race joins instead. */
const MAX_ATTEMPTS = 4;

interface EntryOptions<S extends AnySimulation>
  extends Pick<RoomOptions<S>, 'provideBlob' | 'keepTrying'>,
    Pick<PeerJsOptions, 'refreshIceServers' | 'onSignalling' | 'onCaller'> {
  /** The player's. */
  readonly name?: string;
  /** The room to join or open. The page's address is then neither read nor changed. */
  readonly code?: string;
  /** True makes a new room. False never does, except to open again one that this page was in. */
  readonly create?: boolean;
  /** How many play at this page: 1 to 4. By default 1, or as many as before a reload. */
  readonly localPlayers?: number;
  /** Watches, and takes no seat. */
  readonly spectate?: boolean;
  /** What the match is started with. */
  readonly setup?: unknown;
  /** Leaves `room.start` to the program. Otherwise the match starts at once, and others join it as they come. */
  readonly lobby?: boolean;
  /** A PeerJS server's URL. By default that of a `coldsnap serve` at the page's own origin. */
  readonly signalling?: string;
  /** STUN and TURN servers. By default those that the signalling server names. */
  readonly iceServers?: IceServer[];
  /** One that was made for `code`, by a program that reads what was kept, or keeps notes. */
  readonly seat?: SeatKeeper;
  /** Gives up entering, with the cause `left`. */
  readonly signal?: { readonly aborted: boolean };
  /** Hears of each attempt's room before it connects, for listeners that must miss nothing. */
  onRoom?(room: Room<S>): void;
}

export interface OpenRoomOptions<S extends AnySimulation, Name extends string> extends EntryOptions<S> {
  readonly game: Game<S> & { readonly commandFields: readonly { readonly name: Name }[] };
  /** A local player's command, by field. `true` is 1, and a field that is left out is 0. */
  input(tick: number, local: number): Partial<Record<NoInfer<Name>, number | boolean>>;
  /** Peers must give the same one. By default it covers the game's commands, seats and tick rate, but not its rules. */
  readonly version?: string;
}

/** In place of `game` and `input`, for a game that is loaded for each match. */
type GameOptions<S extends AnySimulation> = Pick<
  RoomOptions<S>,
  'version' | 'seats' | 'loadGame' | 'readCommand'
>;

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

function gameOptionsOf<S extends AnySimulation, Name extends string>(
  options: OpenRoomOptions<S, Name>,
): GameOptions<S> {
  const { commandFields, seats, tickRate, actions } = MatchGame.of(options.game);
  check(options, { input: FUNCTION });
  const shape = [
    commandFields.map(({ name, kind, bits, presses, min, max }) => [name, kind, bits, presses, min, max]),
    actions,
    seats,
    tickRate,
  ];
  return {
    version: options.version ?? `game ${checksumOfEncoded(encode(shape))}`,
    seats,
    loadGame: () => options.game,
    readCommand: (command, tick, local) => writeInput(commandFields, options.input(tick, local), command),
  };
}

/** Runs the room and keeps its seat, until it closes. */
function run(
  room: Room<AnySimulation>,
  seat: SeatKeeper,
  entering: EntryOptions<AnySimulation>['signal'],
): void {
  const running = new AbortController();
  const { signal } = running;
  runRoom(room, () => (entering?.aborted && room.phase === 'connecting' ? room.leave() : seat.renew(room)));
  room.on('closed', (reason) => {
    running.abort();
    if (reason === 'left' || reason === 'removed') seat.forget();
    else if (room.me) seat.release();
  });
  addEventListener('pagehide', () => seat.release(room), { signal });
  // A page that comes back from the browser's history has lost its connections.
  addEventListener('pageshow', (event) => event.persisted && location.reload(), { signal });
}

/**
 * Joins the room in the page's address, or opens one and puts it there. It resolves once this peer is in the room,
 * before any match event. If the room cannot be entered it rejects, with the close reason as the error's `cause`.
 */
export async function openRoom<S extends AnySimulation, Name extends string>(
  options: OpenRoomOptions<S, Name> | (EntryOptions<S> & GameOptions<S>),
): Promise<Room<S>> {
  const { name = 'Player', setup = null, spectate, localPlayers, signal } = options;
  const { provideBlob, refreshIceServers, onSignalling, onCaller } = options;
  const { version, seats, loadGame, readCommand } = 'loadGame' in options ? options : gameOptionsOf(options);
  const signalling = new URL(options.signalling ?? `/${SIGNALLING_FOLDER}`, location.href).href;
  const { code, isNew } =
    options.code === undefined ? findCode() : { code: checkCode(options.code), isNew: false };
  const ice = await findIceServers(signalling, options.iceServers);
  const transportOptions = { code, signalling, refreshIceServers, onSignalling, onCaller, ...ice };
  const { seat = new SeatKeeper(code) } = options;
  const { kept } = seat;
  const mayCreate = options.create !== false || kept !== undefined;
  const fail = (cause: CloseReason) =>
    new Error(`Room ${code} at ${signalling} could not be entered: ${cause}.`, { cause });

  /** Gives the room once it is entered, or why it was not. */
  async function enter(creates: boolean): Promise<Room<S> | CloseReason> {
    const room = (creates ? createRoom : joinRoom)(await createPeerJsTransport(transportOptions), {
      ...{ version, seats, loadGame, readCommand, provideBlob, name, spectate, localPlayers, random },
      secret: kept?.secret,
      now: () => performance.now(),
      keepTrying: (failure) =>
        !(failure === 'not-found' && mayCreate) && Boolean(options.keepTrying?.(failure)),
    });
    run(room as Room<AnySimulation>, seat, signal);
    room.on('joined', () => signal?.aborted && room.leave());
    options.onRoom?.(room);
    if (!options.lobby) room.on('change', () => room.phase === 'lobby' && room.start(setup));
    // A program that loads its own game shows its own failures.
    if ('game' in options)
      room.on('closed', (reason, error) => reason === 'load-failed' && reportError(error));
    return new Promise((resolve) => {
      room.on('closed', resolve);
      room.on('joined', () => {
        if (creates && kept) restoreRoom(room as Room<AnySimulation>, kept);
        resolve(room.closeReason ?? room);
      });
    });
  }

  const release = () => seat.release();
  addEventListener('pagehide', release);
  try {
    let creates = options.create || isNew || kept?.alone === true;
    for (let attempt = 1; ; attempt++) {
      const outcome = await enter(creates);
      if (typeof outcome !== 'string') return outcome;
      const isWrongWayIn = outcome === 'not-found' ? mayCreate : outcome === 'code-taken' && !options.create;
      if (!isWrongWayIn || attempt === MAX_ATTEMPTS) throw fail(outcome);
      creates = !creates;
      if (creates && kept?.wasHost === false)
        await new Promise((wake) => setTimeout(wake, HOST_HEAD_START_MS));
    }
  } catch (error) {
    release();
    throw error;
  } finally {
    removeEventListener('pagehide', release);
  }
}
