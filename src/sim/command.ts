import { MAX_SEATS } from './seats.ts';
import { bindList, type View, wordCount } from './state/shape.ts';

export const Button = {
  /** Held, it hops again on landing. It also swims or flies up, and asks for a rematch. */
  Jump: 1,
  /** Also swims or flies down. */
  Slide: 2,
  /** A ghost follows the next teammate. */
  Beam: 4,
  /** A ghost flies free again. */
  Snowball: 8,
  /** A ghost swaps places with a free bot teammate. */
  Tag: 16,
  Respawn: 32,
  /** Marks a bot's command. It does not fit the wire's `buttons`, so no peer can send it. */
  Bot: 64,
  /** Marks the tick on which the seat's person gave it up. No peer can send this either. */
  Vacated: 128,
} as const;

/** What a command can say to the other players. `Away` is held, and has the seat's bot play instead. */
export const Call = { Ping: 1, Wave: 2, Dance: 3, Laugh: 4, Bow: 5, Away: 7 } as const;

export const ATTACK_BUTTONS = Button.Beam | Button.Snowball | Button.Tag;
/** Full speed on a move axis. */
export const FULL_MOVE = 127;

const COMMAND = {
  forward: 'int',
  right: 'int',
  buttons: 'int',
  /** The view, which steers movement. The player's `yawOffset` is added to the yaw. */
  yaw: 'int',
  pitch: 'int',
  /** Aim minus view. It is zero between attacks, where it costs nothing to send. */
  aimYawOffset: 'int',
  aimPitchOffset: 'int',
  /** Whose body a beam or a tag was aimed at, as it was drawn, and how many units away. 0 units is no claim. */
  claimSeat: 'int',
  claimDistance: 'int',
  /** A `Call`, for one tick, or 0. */
  call: 'int',
  /** The hat and scarf that the player wears, from 1 to 63. 0 leaves them to the seat. */
  outfit: 'int',
} as const;

/** What one seat does on one tick. Any integers are safe to simulate. */
export type Command = View<typeof COMMAND>;
export const COMMAND_WORDS = wordCount(COMMAND);
/** The words of every seat's command for one tick. */
export const ROW_WORDS = COMMAND_WORDS * MAX_SEATS;

/** How each word of a command is sent and predicted, in order. `presses` are the one-shot buttons. */
export const COMMAND_FIELDS = [
  { name: 'forward', kind: 'axis', bits: 8 },
  { name: 'right', kind: 'axis', bits: 8 },
  { name: 'buttons', kind: 'buttons', bits: 6, presses: Button.Tag | Button.Respawn },
  { name: 'yaw', kind: 'angle', bits: 16 },
  { name: 'pitch', kind: 'angle', bits: 16 },
  { name: 'aimYawOffset', kind: 'angle', bits: 16 },
  { name: 'aimPitchOffset', kind: 'angle', bits: 16 },
  // A claim is part of the aim. As an axis or a button, the lab's restless players would make one up at random.
  { name: 'claimSeat', kind: 'angle', bits: 5 },
  { name: 'claimDistance', kind: 'angle', bits: 16 },
  // Likewise. A call that is predicted to repeat does no harm, since its rate is limited.
  { name: 'call', kind: 'angle', bits: 4 },
  { name: 'outfit', kind: 'angle', bits: 7 },
] as const;

/** A command for each seat, as views on `ROW_WORDS` words. */
export function createCommands(words: Int32Array = new Int32Array(ROW_WORDS)): Command[] {
  return bindList(COMMAND, MAX_SEATS, words);
}
