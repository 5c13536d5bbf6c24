// The screens on the way into a room. `openRoom` does the entering.

import { signal } from '@preact/signals';
import {
  type CloseReason,
  createRoomCode,
  type DialFailure,
  openRoom,
  runRoom,
  SeatKeeper,
  type SignallingState,
  soloRoom,
} from '../../api/net.ts';
import { shareAddresses } from '../../server/reach.ts';
import { loadSiteConfig } from '../../server/site-config.ts';
import { keepRoomUpToDate } from '../offline/room-update.ts';
import { findNewerBuild, reloadInto } from '../offline/updates.ts';
import { problemScreen, waitingScreen } from '../screens/message.tsx';
import type { Shell } from '../shell.ts';
import { messageOf } from '../ui/message-of.ts';
import { RoomClock } from './clock.ts';
import { keepAwake } from './keep-awake.ts';
import { NO_ROUTE, type Problem, ROOM_PROBLEMS, reasonToWait, WAITS, type Wait } from './problems.ts';
import { secureRandom } from './room-model.ts';
import { keepNotes, notesOf } from './seat-notes.ts';
import { optionsFor, Session } from './session.tsx';
import type { LevelChoice } from './setup.ts';

const LOOKING = 'Looking for the others. If they have all gone, the room opens again in about 15 seconds.';
const GIVE_UP_MS = 5 * 60_000;
/** After this long with no news, the player is told that the page has not hung. */
const SLOW_MS = 4000;
const UPDATE_WAIT_MS = 8000;
const MAX_REFUSALS = 8;

export function startPractice(shell: Shell, level?: LevelChoice): void {
  const clock = new RoomClock();
  const { name } = shell.settings.current;
  const room = soloRoom({ ...optionsFor(() => session), name, now: () => clock.nowMs, random: secureRandom });
  const session: Session = new Session(shell, room, null, clock);
  runRoom(room);
  room.on('closed', (reason, error) => {
    if (reason === 'left') shell.showTitle();
    else showProblem(shell, ROOM_PROBLEMS[reason], error, () => startPractice(shell, level));
  });
  if (level) session.model.choose({ level });
  session.model.start();
}

function showProblem(
  shell: Shell,
  { title, advice, mayRetry }: Problem,
  cause: unknown,
  retry: () => void,
): void {
  const back = () => shell.showTitle();
  const text = cause === undefined ? advice : `${messageOf(cause).replace(/\.?$/, '.')} ${advice}`;
  const screen = problemScreen(title, text, mayRetry && { label: 'Try again', run: retry, look: 'primary' }, {
    label: 'Back',
    run: back,
  });
  shell.show({ ...screen, back });
}

interface Arrival {
  /** The code came in the page's address, so it is not misspelt. */
  isLink?: boolean;
  /** How often the room has turned this build away. */
  refusals?: number;
}

/** Joins the room with this code, or without one makes a new room. */
export async function enterRoom(
  shell: Shell,
  askedCode?: string,
  { isLink = false, refusals = 0 }: Arrival = {},
) {
  const code = askedCode ?? createRoomCode(secureRandom);
  const entering = new AbortController();
  const giveUpAtMs = Date.now() + GIVE_UP_MS;
  const title = askedCode ? `Joining ${code}…` : 'Making your room…';
  let signalling: SignallingState | undefined;
  let shown: Wait | undefined;
  let seat: SeatKeeper | undefined;
  let session: Session;
  let onCaller = () => {};

  const retry = () => void enterRoom(shell, askedCode, { isLink });
  const goHome = () => {
    entering.abort();
    shell.address.showRoom(null);
    shell.showTitle();
  };
  const showWait = (wait: Wait) => {
    if (wait !== shown && !entering.signal.aborted)
      shell.show(waitingScreen(wait.title, goHome, wait.detail, 'Back'));
    shown = wait;
  };
  const keepTrying = (failure: DialFailure) => {
    const wait = Date.now() < giveUpAtMs && reasonToWait(failure, signalling, isLink);
    if (wait) showWait(wait);
    return Boolean(wait);
  };
  /** Returns whether the page is reloading, to come back here with the server's newest build. */
  const update = async () => {
    const newer = await findNewerBuild();
    if (!newer || entering.signal.aborted) return false;
    shell.address.showRoom(askedCode ?? null);
    await reloadInto(newer);
    return true;
  };
  const onClosed = async (reason: CloseReason, error?: unknown) => {
    if (reason === 'left') return goHome();
    if (reason !== 'wrong-version' || refusals >= MAX_REFUSALS) {
      shell.address.showRoom(null);
      return showProblem(shell, ROOM_PROBLEMS[reason], error, retry);
    }
    // Whichever side is older updates itself. The room takes a while over that.
    showWait(WAITS.updating);
    if (await update()) return;
    await new Promise((resolve) => setTimeout(resolve, UPDATE_WAIT_MS));
    if (!entering.signal.aborted) void enterRoom(shell, code, { isLink: true, refusals: refusals + 1 });
  };

  shell.show(waitingScreen(title, goHome));
  const slowTimer = setTimeout(() => {
    if (!shown && (!signalling || !askedCode)) showWait(WAITS.serverSlow);
    else if (!shown && !seat?.kept) showWait(WAITS.roomSlow);
  }, SLOW_MS);
  try {
    const config = await shell.backdrop.giveWayTo(loadSiteConfig(location.href));
    entering.signal.throwIfAborted();
    const links = shareAddresses(config, location.href).map((url) => `${url}?room=${code}`);
    const invitation = { code, links, link: signal(links[0]), signalling: signal<SignallingState>('open') };
    const keeper = new SeatKeeper(code);
    seat = keeper;
    if (seat.kept?.alone === false) shell.show(waitingScreen(title, goHome, LOOKING));
    await openRoom({
      ...optionsFor(() => session),
      code,
      create: !askedCode,
      lobby: true,
      seat,
      // Whoever comes from the title has just seen their name there, and may have changed it.
      name: (isLink && seat.kept?.name) || shell.settings.current.name,
      spectate: notesOf(seat).watches,
      localPlayers: notesOf(seat).pads.length || undefined,
      signal: entering.signal,
      signalling: config.signalling,
      iceServers: config.iceServers,
      refreshIceServers: async () => (await loadSiteConfig(location.href)).iceServers,
      keepTrying,
      onCaller: () => onCaller(),
      onSignalling(state) {
        signalling = invitation.signalling.value = state;
      },
      onRoom(room) {
        session = new Session(shell, room, invitation);
        keepNotes(session.model, keeper);
        keepAwake(session.model.signal);
        onCaller = keepRoomUpToDate(session.model);
        room.on('joined', () => {
          shell.address.showRoom(code);
          room.on('closed', onClosed);
        });
      },
    });
    clearTimeout(slowTimer);
  } catch (error) {
    clearTimeout(slowTimer);
    const { name, cause } = error as Error;
    if (entering.signal.aborted) return;
    if (typeof cause === 'string') return onClosed(cause as CloseReason);
    // A newer server's config may be more than this build can read.
    if ((await update()) || entering.signal.aborted) return;
    const problem = name === 'NoRouteError' ? NO_ROUTE : ROOM_PROBLEMS['signalling-unreachable'];
    showProblem(shell, problem, error, retry);
  }
}
