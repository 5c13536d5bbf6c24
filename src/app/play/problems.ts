import type { CloseReason, DialFailure, SignallingState } from '../../api/net.ts';

export interface Problem {
  title: string;
  advice: string;
  /** Whether doing the same again could work. */
  mayRetry: boolean;
}

function problem(title: string, advice: string, mayRetry = true): Problem {
  return { title, advice, mayRetry };
}

export const NO_ROUTE = problem(
  'This browser cannot play in rooms here',
  'Turn WebRTC on, or use another browser. Practice works without it.',
);

export const ROOM_PROBLEMS: Record<Exclude<CloseReason, 'left'>, Problem> = {
  'not-found': problem(
    'No room has that code',
    'Check the code with your friend. A room closes when its last player leaves.',
  ),
  'signalling-unreachable': problem(
    'The room server cannot be reached',
    'Check your connection, and that the server is still running. Practice works without it.',
  ),
  'rate-limited': problem(
    'Too many tries from your network',
    'The room server limits how many codes and connections one network can use. Wait a minute, then try again.',
  ),
  'never-opened': problem(
    'The connection never opened',
    'The room is there, but neither a direct nor a relayed connection got through. A firewall or VPN may be in the way.',
  ),
  'relay-needed': problem(
    'A relay is needed',
    'The room is there, but your networks cannot reach each other. Try the same Wi-Fi, or ask whoever runs this site to turn its relay on, or to add a TURN server.',
  ),
  'no-answer': problem(
    'The room did not answer',
    'Its players may just have left, or lost their connection.',
  ),
  'code-taken': problem('That code is in use', 'Another room got it first. Trying again picks a new one.'),
  'wrong-version': problem(
    'That room runs a different version',
    'It updates itself in its lobby, so try again after its match. If your friend plays on another site, use their link.',
  ),
  full: problem(
    'That room is full',
    'Every seat and every place to watch is taken. Try again when someone leaves.',
  ),
  locked: problem('That room is locked', 'Ask its host to unlock it, then try again.'),
  removed: problem(
    'You were removed from the room',
    'Its host took you out. You can still make a room of your own.',
    false,
  ),
  'load-failed': problem('The match could not be loaded', 'Try again, or ask the host for another arena.'),
  'game-error': problem(
    'The game went wrong',
    'That is a fault in the game, not in your connection. Try again.',
  ),
};

export interface Wait {
  title: string;
  detail: string;
}

const wait = (title: string, detail: string): Wait => ({ title, detail: `${detail} Still trying…` });

export const WAITS = {
  serverSlow: wait('The room server is slow to answer', 'A busy one can take half a minute.'),
  serverFull: wait('The room server is full', 'A place comes free when someone else leaves.'),
  serverDown: wait(
    ROOM_PROBLEMS['signalling-unreachable'].title,
    ROOM_PROBLEMS['signalling-unreachable'].advice,
  ),
  roomSlow: wait('Calling the room', 'This takes longer on some networks.'),
  roomSilent: wait(
    'The room is not answering',
    'Its host may have lost their connection, or switched apps. Another player can take up to two minutes to take over.',
  ),
  linkEarly: wait(
    'Waiting for the room',
    'It is not open just now. If your friend has switched apps, it opens when they come back to the game.',
  ),
  codeUnknown: wait(
    'No room has that code yet',
    'Check the code with your friend. If they have switched apps, the room opens when they come back to the game.',
  ),
  updating: wait(
    ROOM_PROBLEMS['wrong-version'].title,
    'Whoever has the older one is updating. A room does that in its lobby.',
  ),
};

/** Most reasons for not getting into a room pass by themselves. Undefined for one that will not. */
export function reasonToWait(
  failure: DialFailure,
  signalling: SignallingState | undefined,
  isLink: boolean,
): Wait | undefined {
  if (failure === 'not-found') return isLink ? WAITS.linkEarly : WAITS.codeUnknown;
  if (failure !== 'no-answer' && failure !== 'signalling-unreachable') return undefined;
  if (signalling === 'full') return WAITS.serverFull;
  if (signalling === undefined) return WAITS.serverSlow;
  return failure === 'no-answer' && signalling === 'open' ? WAITS.roomSilent : WAITS.serverDown;
}
