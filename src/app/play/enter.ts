// The ways into a room: practice, making one, joining one, and coming back after a reload.

import { signal } from '@preact/signals';
import { createPeerJsTransport, type SignallingState } from '../../net/peerjs/index.ts';
import { shareAddresses } from '../../net/peerjs/reach.ts';
import { loadSiteConfig } from '../../net/peerjs/site-config.ts';
import { NoRouteError } from '../../net/peerjs/without-webrtc.ts';
import { createRoom, joinRoom, soloRoom } from '../../net/room.ts';
import { createRoomCode } from '../../net/room-code.ts';
import { keepRoomUpToDate } from '../offline/room-update.ts';
import { findNewerBuild, reloadInto } from '../offline/updates.ts';
import { problemScreen, stillTryingScreen, waitingScreen } from '../screens/message.tsx';
import type { Shell } from '../shell.ts';
import { messageOf } from '../ui/message-of.ts';
import { keepAwake } from './keep-awake.ts';
import { Patience } from './patience.ts';
import { NO_ROUTE, type Problem, ROOM_PROBLEMS } from './problems.ts';
import { HEAD_START_MS, restoreRoom } from './reopen.ts';
import { type Invitation, secureRandom } from './room-model.ts';
import { claimTicket, keepSeat } from './seat-memory.ts';
import { Session } from './session.tsx';
import type { LevelChoice } from './setup.ts';

export function startPractice(shell: Shell, level?: LevelChoice): void {
  const session = new Session(shell, null, soloRoom);
  session.room.on('closed', (reason, error) => {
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

async function connect(shell: Shell, code: string, patience: Patience, onCaller: () => void) {
  const config = await shell.backdrop.giveWayTo(loadSiteConfig(location.href));
  const links = shareAddresses(config, location.href).map((url) => `${url}?room=${code}`);
  const signalling = signal<SignallingState>('open');
  const invitation: Invitation = { code, links, link: signal(links[0]), signalling };
  const transport = await createPeerJsTransport({
    code,
    signalling: config.signalling,
    iceServers: config.iceServers,
    refreshIceServers: async () => (await loadSiteConfig(location.href)).iceServers,
    onCaller,
    onSignalling(state) {
      patience.signalling = state;
      signalling.value = state;
    },
  });
  return { invitation, transport };
}

const LOOKING = 'Looking for the others. If they have all gone, the room opens again in about 15 seconds.';

const UPDATING = 'Whoever has the older one is updating. A room does that in its lobby. Still trying…';
const UPDATE_WAIT_MS = 8000;
const MAX_REFUSALS = 8;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

interface Arrival {
  /** The code came in the page's address, so it is not misspelt. */
  isLink?: boolean;
  /** A join has already found nobody there. */
  isGone?: boolean;
  /** How often the room has turned this build away. */
  refusals?: number;
}

/** Joins the room with this code, or without one makes a new room. */
export async function enterRoom(
  shell: Shell,
  askedCode?: string,
  { isLink, isGone, refusals = 0 }: Arrival = {},
): Promise<void> {
  const code = askedCode ?? createRoomCode(secureRandom);
  const ticket = claimTicket(code);
  const reopens = ticket !== undefined && (isGone || ticket.alone);
  const retry = () => void enterRoom(shell, askedCode, { isLink });
  let session: Session | undefined;
  let isCancelled = false;
  let onCaller = () => {};
  const goHome = () => {
    isCancelled = true;
    patience.end();
    shell.address.showRoom(null);
    shell.showTitle();
  };
  const cancel = () => (session ? session.room.leave() : goHome());
  const title = askedCode ? `Joining ${code}…` : 'Making your room…';
  shell.show(waitingScreen(title, cancel, ticket && !ticket.alone && LOOKING));
  const creates = !askedCode || reopens;
  const way = creates ? 'create' : ticket ? 'return' : isLink ? 'link' : 'code';
  const patience = new Patience(way, (wait) =>
    shell.show(stillTryingScreen(wait.title, wait.detail, cancel)),
  );

  // When everyone has reloaded together, the host should be the one to open the room again.
  if (isGone && !ticket?.wasHost) await sleep(HEAD_START_MS);
  /** Returns whether the page is reloading, to come back here with the server's newest build. */
  const update = async () => {
    const newer = await findNewerBuild();
    if (!newer || isCancelled) return false;
    shell.address.showRoom(askedCode ?? null);
    await reloadInto(newer);
    return true;
  };
  /** Whichever side is older updates itself. The room takes a while over that. */
  const settleVersions = async () => {
    shell.show(stillTryingScreen(ROOM_PROBLEMS['wrong-version'].title, UPDATING, goHome));
    if (await update()) return;
    await sleep(UPDATE_WAIT_MS);
    if (!isCancelled) void enterRoom(shell, code, { isLink: true, refusals: refusals + 1 });
  };
  const connection = await connect(shell, code, patience, () => onCaller()).catch(async (error) => {
    patience.end();
    // A newer server's config may be more than this build can read.
    if (await update()) return;
    const problem = error instanceof NoRouteError ? NO_ROUTE : ROOM_PROBLEMS['signalling-unreachable'];
    if (!isCancelled) showProblem(shell, problem, error, retry);
  });
  if (!connection) return;
  const { invitation, transport } = connection;
  if (isCancelled) return transport.close();

  const open = creates ? createRoom : joinRoom;
  // Whoever comes from the title has just seen their name there, and may have changed it.
  const name = ticket && isLink ? ticket.name : shell.settings.current.name;
  const returning = ticket && { name, secret: ticket.secret, spectate: ticket.watches };
  const { keepTrying } = patience;
  session = new Session(shell, invitation, (options) =>
    open(transport, { ...options, ...returning, keepTrying }),
  );
  const { room, model } = session;
  model.prefersToWatch = ticket?.watches ?? false;
  model.chat.muted.value = ticket?.mutedIds ?? [];
  keepSeat(model, code, ticket);
  keepAwake(model.signal);
  onCaller = keepRoomUpToDate(model);
  room.on('joined', () => {
    patience.end();
    shell.address.showRoom(code);
    if (reopens) restoreRoom(model, ticket);
  });
  room.on('closed', (reason, error) => {
    patience.end();
    if (reason === 'left') return goHome();
    // Someone else has opened the room again first. The ticket says so now, so this time is a join.
    if (reason === 'code-taken' && askedCode) return retry();
    if (reason === 'not-found' && ticket && !reopens)
      return void enterRoom(shell, code, { isLink, isGone: true });
    if (reason === 'wrong-version' && refusals < MAX_REFUSALS) return void settleVersions();
    shell.address.showRoom(null);
    showProblem(shell, ROOM_PROBLEMS[reason], error, retry);
  });
}
