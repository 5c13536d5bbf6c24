// All that the simulation knows of a level, as plain integers. A replay can embed it, and a hash of it
// is the same on every engine. Lengths are fixed point; Z is up.

import type { Angle, Fixed, Ticks } from './math/fixed.ts';
import type { Point } from './math/vector.ts';

/** What fills a brush. A sweep's mask is a sum of these. */
export const Contents = {
  Solid: 1,
  /** Stops bodies, but not shots or sight. */
  PlayerClip: 2,
  Water: 4,
  Slime: 8,
  Lava: 16,
  /** An ice block that falls in here melts quickly. */
  Pit: 32,
  /** Players and ice blocks; never a brush's. */
  Body: 64,
  /** Given to a trigger's brushes when the level is compiled. */
  Trigger: 128,
} as const;

export const Mask = {
  Liquid: Contents.Water | Contents.Slime | Contents.Lava,
  Sight: Contents.Solid,
  Shot: Contents.Solid | Contents.Body,
  Walls: Contents.Solid | Contents.PlayerClip,
  Movement: Contents.Solid | Contents.PlayerClip | Contents.Body,
} as const;

export const Surface = {
  Slick: 1,
  /** Falling on it never hurts. */
  Soft: 2,
} as const;

export const LEVEL_LIMITS = {
  /** In map units from the origin: half of what plane tests hold exactly, which leaves room for shots. */
  reach: 65_536,
  /** Brushes, facets and terrain triangles together. */
  pieces: 400_000,
  planesPerBrush: 256,
  movers: 64,
  stopsPerMover: 64,
  /** In map units from its pivot, along each axis. */
  turningReach: 16_384,
  triggers: 1024,
  spawns: 256,
  cocoa: 32,
  fish: 32,
  gates: 64,
} as const;

/** Holds the points where `normal . point <= distance`. The normal has 24 fractional bits, the distance 34. */
export interface Plane {
  normal: Point;
  distance: number;
}

/** A convex solid: a box, cut by slanted planes. */
export interface Brush {
  min: Point;
  max: Point;
  planes: Plane[];
  contents: number;
  surface: number;
}

/** One triangle of a curved surface, solid from both sides. */
export interface Facet {
  corners: readonly [Point, Point, Point];
  contents: number;
  surface: number;
}

/** A height field. Each cell is split from its (low x, low y) corner to its (high x, high y) corner. */
export interface Terrain {
  /** The low corner of the grid. The ground is solid down to this z, which is below every height. */
  origin: Point;
  cellSize: Fixed;
  columns: number;
  rows: number;
  /** The z of each of `(columns + 1) * (rows + 1)` corners, row by row, x changing fastest. */
  heights: Fixed[];
  /** The surface flags of each of `columns * rows` cells. */
  surfaces: number[];
}

export interface Spawn {
  /** The centre of a player who stands here, 24 units above the feet. */
  position: Point;
  yaw: Angle;
  /** 0, 1, or -1 for anyone. */
  team: number;
}

/** How a mover turns about the point at its offset. Angles are counter-clockwise, seen from the tip of the axis. */
export interface Turn {
  /** 0, 1 or 2, for the model's own X, Y or Z. */
  axis: number;
  /** The model and its axis are turned about the vertical by this. */
  yaw: Angle;
  /** Its angles at the first stop and at the second. A loop goes on at that rate, and should end on a whole turn. */
  from: Angle;
  to: Angle;
  /** How far into its swing a bob begins. */
  leadTicks: Ticks;
}

/** A brush model that moves. Its brushes are given where its offset and its angle are zero. */
export interface Mover {
  brushes: Brush[];
  facets: Facet[];
  /**
   * `shuttle` rests at its first stop, goes to the second when a trigger opens it, waits and returns.
   * `lift` is a shuttle that is called only from rest, and waits at the top while someone is on it.
   * `bob` swings between two stops for ever. `loop` visits every stop in turn for ever.
   */
  motion: 'shuttle' | 'lift' | 'bob' | 'loop';
  /** `ticks`, at least 1, is the time from this stop to the next. All but a loop use the first both ways. */
  stops: { offset: Point; ticks: Ticks }[];
  /** How long a shuttle stays open after its trigger was last touched; -1 for the rest of the round. */
  waitTicks: Ticks;
  /** Each tick, to a player in the way. */
  damage: number;
  /** A shuttle that does not crush turns back when it is blocked. */
  crushes: boolean;
  turn?: Turn;
}

export type TriggerAction =
  /** Throws a body so that one leaving `from` is at the top of its arc at `apex`. */
  | { kind: 'pad'; from: Point; apex: Point }
  | { kind: 'push'; velocity: Point }
  | { kind: 'teleport'; position: Point; yaw: Angle }
  | { kind: 'hurt'; damage: number; intervalTicks: Ticks }
  /** Opens these shuttles, by their index in `movers`. */
  | { kind: 'open'; movers: number[] };

export interface Trigger {
  brushes: Brush[];
  action: TriggerAction;
  /** 0 or 1, if only that team sets it off. */
  team?: number;
}

export interface LevelData {
  brushes: Brush[];
  facets: Facet[];
  terrains: Terrain[];
  movers: Mover[];
  triggers: Trigger[];
  spawns: Spawn[];
  /** In map units a second squared, or 0 to follow the rules. */
  gravity: number;
  /** The centre of each mug, 24 units above the floor. */
  cocoa?: Point[];
  /** Where the fish may appear, at the same height. Without any, it takes a spawn point. */
  fish?: Point[];
  /** The centres of a time trial's gates, in order. */
  gates?: Point[];
}
