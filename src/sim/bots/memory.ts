import type { View } from '../state/shape.ts';

/** All that a bot takes in with one look. Its decisions know nothing else of the other players. */
const OBSERVATION = {
  tick: 'int',
  /** The opponent to fight or, when none is in sight, to hunt; NONE if all are frozen. */
  foe: 'int',
  inSight: 'int',
  foePosition: 'vector',
  foeVelocity: 'vector',
  /** The `Errand` that it can run, and where. `friend` is the frozen teammate of a thaw, and otherwise NONE. */
  errand: 'int',
  errandPosition: 'vector',
  friend: 'int',
  /** The heading, from 0 up, on which to step out of a snowball's way; NONE if none is coming. */
  dodgeYaw: 'int',
  /** The nearest body that might be in the way, or NONE. */
  obstacle: 'int',
  obstacleX: 'int',
  obstacleY: 'int',
  /** How many more of its team than of the other are free. */
  advantage: 'int',
} as const;
export type Observation = View<typeof OBSERVATION>;

/** One is being acted on while the next waits its turn. */
export const OBSERVATIONS = 2;
/** A bot steers and aims once in this many ticks. In between it holds its keys, and goes on turning. */
export const DECISION_TICKS = 4;

export const Intent = {
  /** Travel to where an opponent was, or may be. */
  Hunt: 0,
  /** Weave from side to side at a good range. */
  Duel: 1,
  /** Run in to tag. */
  Charge: 2,
  /** Go to a frozen teammate, a mug or the mode's objective. */
  Errand: 3,
  /** Go anywhere else for a moment, after getting nowhere. */
  Detour: 4,
  /** Go round by another lane, shooting on the move at any foe who is not near. */
  Flank: 5,
  Flee: 6,
} as const;

/** How far a bot has come with a jump, a drop or a pad. */
export const Stage = { RunUp: 0, Run: 1, Flight: 2 } as const;

/** All zero while a bot is not playing, so that it starts afresh in whatever body it is given. */
export const MEMORY = {
  isActive: 'int',
  skill: 'int',
  random: 'int',
  /** The player's `warps` when the route was last good. */
  warps: 'int',
  observations: [OBSERVATION, OBSERVATIONS],
  /** Which of them it is acting on. */
  actedOn: 'int',

  intent: 'int',
  /** Until the bot thinks better of its goal. */
  intentTicks: 'int',
  goal: 'int',
  /** Where it last saw a foe, and for how much longer it keeps its eyes there. */
  threat: 'vector',
  threatTicks: 'int',
  /** The way that it is weaving: 1 left, -1 right, 0 standing. */
  side: 'int',
  sideTicks: 'int',
  /** How long it has been cut off from most of the level. */
  strandedTicks: 'int',

  /** The node that it last reached, and the link that it is on. Either may be NONE. */
  node: 'int',
  link: 'int',
  linkTicks: 'int',
  stage: 'int',
  /** After a bump it goes right up to each node for a while. */
  careTicks: 'int',
  /** A node further along the route, to look toward. */
  lookNode: 'int',
  /** Where it last made headway, how long ago, and how often it has stalled since it last got clear. */
  lastProgress: 'vector',
  stallTicks: 'int',
  stalls: 'int',
  /** After a stall, or to dodge, it leaves the graph and dashes this way for this long. */
  escapeYaw: 'int',
  escapeTicks: 'int',

  /** The way that it last chose to push, the buttons that go with it, and for how many ticks it has held them. */
  push: 'vector',
  buttons: 'int',
  heldTicks: 'int',

  /** As in its command: the player's `yawOffset` is added. */
  yaw: 'int',
  pitch: 'int',
  /** Where the view is turning to. On each tick it closes one part in `easeTicks` of what is left. */
  wantedYaw: 'int',
  wantedPitch: 'int',
  easeTicks: 'int',
  turnSpeed: 'int',
  /** How far it misjudges its aim, in angle steps. */
  yawError: 'int',
  pitchError: 'int',
  /** Where on the foe it aims, from their centre. */
  aimHeight: 'int',
  /** The button that it means to attack with next, and how much longer it takes aim first. */
  weapon: 'int',
  aimTicks: 'int',
} as const;
export type Memory = View<typeof MEMORY>;
