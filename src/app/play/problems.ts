import type { CloseReason } from '../../net/types.ts';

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
