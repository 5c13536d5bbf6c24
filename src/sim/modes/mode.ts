import type { Player } from '../body.ts';
import type { Vector } from '../math/vector.ts';
import type { Rules } from '../rules.ts';
import type { World } from '../world.ts';

/** In place of a winner, while a round goes on. */
export const UNDECIDED = -2;

/** What a bot may set out to do, beside fighting. */
export const Errand = {
  None: 0,
  Thaw: 1,
  Cocoa: 2,
  /** Go to the mode's `objective`, or run down the enemy who holds it. */
  Objective: 3,
  /** Keep away from the enemy. */
  Flee: 4,
} as const;

/** A way to play. Its hooks keep nothing outside the world, and allocate nothing. */
export interface Mode {
  /** For the command line. */
  readonly name: string;
  readonly title: string;
  /** One sentence, for the lobby. */
  readonly summary: string;
  /** It is played alone, so no room offers it. */
  readonly isSolo?: boolean;
  /** The defaults that it changes. */
  readonly rules: Partial<Rules>;
  /** How much bots hold back, as a share of their skill's time to aim and of its mercy. */
  readonly botRestraintPercent: number;
  /** Sets out what the mode is played with, once everyone has spawned. */
  prepare?(world: World): void;
  /** Runs on every tick of a round, after everyone has moved, frozen and thawed. */
  play?(world: World): void;
  /** What becomes of a live player who has no warmth left. */
  defeat(world: World, player: Player): void;
  /** One tick of a frozen player's way back. */
  recover(world: World, block: Player): void;
  /** The team that has won the round, NONE for a draw, or UNDECIDED. */
  winner(world: World): number;
  /** How fast a player runs, dives and swims, as a percent of what the rules say. */
  speedPercent?(world: World, player: Player): number;
  isUnarmed?(player: Player): boolean;
  /** The `Errand` that a bot should try first. One that cannot be run gives way to a fight. */
  errand(world: World, bot: Player): number;
  /** What it is played for. Bots look for its holder, a seat or NONE, before any other foe. */
  readonly objective?: { position(world: World): Vector; holder(world: World): number };
}
