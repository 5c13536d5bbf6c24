import { Box, gapBetween } from './collision/box.ts';
import { type Fixed, mulDiv, units } from './math/fixed.ts';
import type { Vector } from './math/vector.ts';
import { MODE_BODY, MODE_TALLIES } from './modes/state.ts';
import type { Rules } from './rules.ts';
import type { View } from './state/shape.ts';

export const Status = {
  /** The seat is beyond the team size. */
  Absent: 0,
  Alive: 1,
  /** Out of the world, about to respawn. */
  Down: 2,
  /** The body is a block of ice, and the player a ghost once the hold is over. */
  Frozen: 3,
} as const;

/** How much of a body is in a liquid. */
export const Depth = { Dry: 0, Feet: 1, Waist: 2, Under: 3 } as const;

/** What a ghost swap exchanges between two seats. */
export const BODY = {
  status: 'int',
  /** Ticks since the status last changed. */
  statusTicks: 'int',
  position: 'vector',
  velocity: 'vector',
  /** Where the body faces and aims. A block keeps the angles that it froze with. */
  yaw: 'int',
  pitch: 'int',
  aimYaw: 'int',
  aimPitch: 'int',
  /** The `Thing` underfoot; `Thing.Nothing` in the air. */
  ground: 'int',
  groundNormal: 'vector',
  groundSurface: 'int',
  sliding: 'int',
  diveCooldown: 'int',
  /** The speed of the dive that the body last stood up from, and for how much longer a jump regains it. */
  hopSpeed: 'int',
  hopTicks: 'int',
  /** While above zero, a push is not braked by the ground. */
  skidTicks: 'int',
  depth: 'int',
  /** The liquids and pits at the feet, as `Contents`. */
  surroundings: 'int',
  ticksWithoutAir: 'int',
  burnCooldown: 'int',
  hurtTriggerCooldown: 'int',
  /** One more than the index of the pad being touched, so that it sounds once. */
  padTouched: 'int',
  warmth: 'int',
  attackCooldown: 'int',
  protectionTicks: 'int',
  /** The enemies who hurt this body last, as a bit for each seat, and for how much longer it counts. */
  blamed: 'int',
  blameTicks: 'int',
  /** Each `Harm` suffered on this tick, as bits. */
  harms: 'int',
  thawProgress: 'int',
  /** A belly slide has cracked this block, which it does only once. */
  cracked: 'int',
  /** How long a block has been in lava or a pit. */
  hazardTicks: 'int',
  ...MODE_BODY,
} as const;

/** What is counted for each player over a match. */
export const TALLY = {
  freezes: 'int',
  thaws: 'int',
  timesFrozen: 'int',
  /** Attacks that hurt an enemy, and those among them that were tags. */
  hits: 'int',
  tags: 'int',
  slideThaws: 'int',
  cocoas: 'int',
  ...MODE_TALLIES,
  slideTicks: 'int',
  jumps: 'int',
} as const;

/** Checksums and snapshots go by these names, and `BODY`'s, so none can change without breaking replays. */
export const PLAYER = {
  ...BODY,
  seat: 'int',
  team: 'int',
  bot: 'int',
  /** The buttons held on this tick, and those among them that were up on the last. */
  buttons: 'int',
  pressed: 'int',
  /** Added to a command's yaw. Spawns and teleporters turn the view by changing it. */
  yawOffset: 'int',
  /** Counts moves that should be cut to rather than glided through. */
  warps: 'int',
  /** Ticks since the last of those, counted only as far as hit claims need. */
  settledTicks: 'int',
  respawnCooldown: 'int',
  /** Where the player looks, whether live, frozen or a ghost. */
  viewYaw: 'int',
  viewPitch: 'int',
  ghostPosition: 'vector',
  /** The seat that the ghost watches, or NONE. */
  following: 'int',
  wantsRematch: 'int',
  ...TALLY,
  /** Above 0 while those tallies are a person's, and not a bot's. */
  tallyKeptTicks: 'int',
  outfit: 'int',
  /** The last emote and ping, and for how much longer each shows. */
  emote: 'int',
  emoteTicks: 'int',
  ping: 'int',
  pingTicks: 'int',
  pingPosition: 'vector',
} as const;

export type Player = View<typeof PLAYER>;

export const STANDING_BOX = Box.inUnits([-15, -15, -24], [15, 15, 32]);
export const SLIDING_BOX = Box.inUnits([-15, -15, -24], [15, 15, 16]);
const STANDING_EYE = units(26);
const SLIDING_EYE = units(12);

const HANDICAPS = [
  'handicap0',
  'handicap1',
  'handicap2',
  'handicap3',
  'handicap4',
  'handicap5',
  'handicap6',
  'handicap7',
] as const;

/** What the player in this seat spawns with, and the most that they can have. */
export function fullWarmth(rules: Rules, seat: number): number {
  return Math.max(1, mulDiv(rules.warmth, rules[HANDICAPS[seat]], 100));
}

export function boxOf(player: Player): Box {
  return player.sliding ? SLIDING_BOX : STANDING_BOX;
}

export function eyeHeight(player: Player): Fixed {
  return player.sliding ? SLIDING_EYE : STANDING_EYE;
}

export function findEye(player: Player, eye: Vector): Vector {
  const { position } = player;
  return eye.set(position.x, position.y, position.z + eyeHeight(player));
}

/** Notes that a body was put somewhere, or became someone else, without travelling. */
export function countWarp(player: Player): void {
  player.warps++;
  player.settledTicks = 0;
}

/** Live players and blocks of ice take up room. */
export function hasBody(player: Player): boolean {
  const { status } = player;
  return status === Status.Alive || status === Status.Frozen;
}

export function isGhost(player: Player, rules: Rules): boolean {
  return player.status === Status.Frozen && player.statusTicks >= rules.frozenHoldTicks;
}

/** Whether a player's body touches a box at this position. */
export function isInTheWay(player: Player, position: Vector, box: Box): boolean {
  return hasBody(player) && gapBetween(player.position, boxOf(player), position, box) === 0;
}
