// The ways into a room: practice, making one, joining one, and coming back after a reload.

import { signal } from '@preact/signals';
import { createPeerJsTransport, type SignallingState } from '../../net/peerjs/index.ts';
import { shareAddress } from '../../net/peerjs/reach.ts';
import { loadSiteConfig } from '../../net/peerjs/site-config.ts';
import { createRoom, joinRoom, soloRoom } from '../../net/room.ts';
import { createRoomCode } from '../../net/room-code.ts';
import { problemScreen, stillTryingScreen, waitingScreen } from '../screens/message.tsx';
import type { Shell } from '../shell.ts';
import { messageOf } from '../ui/message-of.ts';
import { keepAwake } from './keep-awake.ts';
import { Patience } from './patience.ts';
import { type Problem, ROOM_PROBLEMS } from './problems.ts';
import { HEAD_START_MS, restoreRoom } from './reopen.ts';
import { claimTicket, keepSeat } from './seat-memory.ts';
import { Session } from './session.tsx';
import type { LevelChoice } from './setup.ts';
import { type Invitation, secureRandom } from './stay.ts';

export function startPractice(shell: Shell, level?: LevelChoice): void {
  const session = new Session(shell, null, soloRoom);
  session.room.on('closed', (reason, error) => {
    if (reason === 'left') shell.showTitle();
    else showProblem(shell, ROOM_PROBLEMS[reason], error, () => startPractice(shell, level));
  });
  if (level) session.stay.choose({ level });
  session.stay.start();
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

async function connect(shell: Shell, code: string, patience: Patience) {
  const config = await shell.backdrop.giveWayTo(loadSiteConfig(location.href));
  const { url, reach } = shareAddress(config, location.href);
  const signalling = signal<SignallingState>('open');
  const invitation: Invitation = { code, link: `${url}?room=${code}`, reach, signalling };
  const transport = await createPeerJsTransport({
    code,
    signalling: config.signalling,
    iceServers: config.iceServers,
    refreshIceServers: async () => (await loadSiteConfig(location.href)).iceServers,
    onSignalling(state) {
      patience.signalling = state;
      signalling.value = state;
    },
  });
  return { invitation, transport };
}

const LOOKING = 'Looking for the others. If they have all gone, the room opens again in about 15 seconds.';

interface Arrival {
  /** The code came in the page's address, so it is not misspelt. */
  isLink?: boolean;
  /** A join has already found nobody there. */
  isGone?: boolean;
}

/** Joins the room with this code, or without one makes a new room. */
export async function enterRoom(
  shell: Shell,
  askedCode?: string,
  { isLink, isGone }: Arrival = {},
): Promise<void> {
  const code = askedCode ?? createRoomCode(secureRandom);
  const ticket = claimTicket(code);
  const reopens = ticket !== undefined && (isGone || ticket.alone);
  const retry = () => void enterRoom(shell, askedCode, { isLink });
  let session: Session | undefined;
  let isCancelled = false;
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
  if (isGone && !ticket?.wasHost) await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  const connection = await connect(shell, code, patience).catch((error) => {
    patience.end();
    if (!isCancelled) showProblem(shell, ROOM_PROBLEMS['signalling-unreachable'], error, retry);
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
  const { room, stay } = session;
  stay.prefersToWatch = ticket?.watches ?? false;
  keepSeat(stay, code, ticket);
  keepAwake(stay.signal);
  room.on('joined', () => {
    patience.end();
    shell.address.showRoom(code);
    if (reopens) restoreRoom(stay, ticket);
  });
  room.on('closed', (reason, error) => {
    patience.end();
    if (reason === 'left') return goHome();
    // Someone else has opened the room again first. The ticket says so now, so this time is a join.
    if (reason === 'code-taken' && askedCode) return retry();
    if (reason === 'not-found' && ticket && !reopens)
      return void enterRoom(shell, code, { isLink, isGone: true });
    shell.address.showRoom(null);
    showProblem(shell, ROOM_PROBLEMS[reason], error, retry);
  });
}
