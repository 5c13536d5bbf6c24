// The ways into a room: practice, making one, joining one, and coming back after a reload.

import { createPeerJsTransport } from '../../net/peerjs/index.ts';
import { shareAddress } from '../../net/peerjs/reach.ts';
import { loadSiteConfig } from '../../net/peerjs/site-config.ts';
import { createRoom, joinRoom, soloRoom } from '../../net/room.ts';
import { createRoomCode } from '../../net/room-code.ts';
import type { Invitation } from '../lobby/invite.ts';
import { problemScreen, waitingScreen } from '../screens/message.ts';
import type { Shell } from '../shell.ts';
import { button, messageOf } from '../ui/dom.ts';
import { type Problem, ROOM_PROBLEMS } from './problems.ts';
import { findTicket, keepSeat } from './seat-memory.ts';
import { Session, secureRandom } from './session.ts';

export function startPractice(shell: Shell): void {
  const session = new Session(shell, null, soloRoom);
  session.room.on('closed', (reason, error) => {
    if (reason === 'left') shell.showTitle();
    else showProblem(shell, ROOM_PROBLEMS[reason], error, () => startPractice(shell));
  });
  session.start();
}

function showProblem(
  shell: Shell,
  { title, advice, mayRetry }: Problem,
  cause: unknown,
  retry: () => void,
): void {
  const back = () => shell.showTitle();
  const text = cause === undefined ? advice : `${messageOf(cause).replace(/\.?$/, '.')} ${advice}`;
  const screen = problemScreen(
    title,
    text,
    mayRetry && button('Try again', retry, 'primary'),
    button('Back', back),
  );
  shell.show({ ...screen, back });
}

/** The address bar names the room that the page is in, so that a reload comes back to it. */
function showInAddress(code: string | null): void {
  const url = new URL(location.href);
  if (code) url.searchParams.set('room', code);
  else url.searchParams.delete('room');
  history.replaceState(null, '', url);
}

async function connect(code: string) {
  const config = await loadSiteConfig(location.href);
  const { url, reach } = shareAddress(config, location.href);
  const invitation: Invitation = { code, link: `${url}?room=${code}`, reach };
  const transport = await createPeerJsTransport({
    code,
    signalling: config.signalling,
    iceServers: config.iceServers,
    refreshIceServers: async () => (await loadSiteConfig(location.href)).iceServers,
  });
  return { invitation, transport };
}

/** Joins the room with this code, or without one makes a new room. */
export async function enterRoom(shell: Shell, askedCode?: string): Promise<void> {
  const code = askedCode ?? createRoomCode(secureRandom);
  const ticket = findTicket(code);
  const retry = () => void enterRoom(shell, askedCode);
  let session: Session | undefined;
  let isCancelled = false;
  const goHome = () => {
    isCancelled = true;
    showInAddress(null);
    shell.showTitle();
  };
  const cancel = () => (session ? session.room.leave() : goHome());
  shell.show(waitingScreen(askedCode ? `Joining ${code}…` : 'Making your room…', cancel));

  const connection = await connect(code).catch((error) => {
    if (!isCancelled) showProblem(shell, ROOM_PROBLEMS['signalling-unreachable'], error, retry);
  });
  if (!connection) return;
  const { invitation, transport } = connection;
  if (isCancelled) return transport.close();

  const open = !askedCode || ticket?.alone ? createRoom : joinRoom;
  session = new Session(shell, invitation, (options) =>
    open(transport, { ...options, ...(ticket && { name: ticket.name, secret: ticket.secret }) }),
  );
  const { room } = session;
  keepSeat(room, code, session.signal);
  room.on('joined', () => showInAddress(code));
  room.on('closed', (reason, error) => {
    if (reason === 'left') return goHome();
    // Someone else has opened the room again first. The ticket is gone now, so this time is a plain join.
    if (reason === 'code-taken' && askedCode) return retry();
    showInAddress(null);
    showProblem(shell, ROOM_PROBLEMS[reason], error, retry);
  });
}
