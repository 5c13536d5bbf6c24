// What the view needs to draw a built-in arena. Lengths are map units, Z is up, and yaws are degrees.

import type { Point } from '../../sim/math/vector.ts';

export type MoodName = 'morning' | 'sunset' | 'aurora' | 'dusk';

/** What a block is made of, which decides both how it looks and how it collides. */
export type Material =
  | 'snow'
  | 'ice'
  | 'slick'
  | 'rock'
  | 'cladding'
  | 'container'
  | 'paint'
  | 'steel'
  | 'safety'
  | 'deck'
  | 'tiles'
  | 'planks'
  | 'logs'
  | 'crate'
  | 'shingles'
  | 'cloth'
  | 'linen'
  | 'water'
  | 'lava'
  /** The solid inside of a prop, which the prop's own model covers. */
  | 'core'
  /** Unseen, and stops only bodies. */
  | 'clip';

/** The team of whatever belongs to neither half. */
export const NEUTRAL = -1;

/** A convex solid: the hull of its corners. */
export interface Block {
  kind: 'block';
  corners: Point[];
  /** What it collides as, where that is less than is drawn. */
  core?: Point[];
  material: Material;
  team: number;
}

export type PropKind =
  | 'pine'
  | 'flag'
  | 'lamp'
  | 'ceilingLight'
  | 'window'
  | 'porthole'
  | 'wheel'
  | 'sign'
  | 'console'
  | 'dome'
  | 'tank'
  | 'snowman'
  | 'igloo'
  | 'crystal'
  | 'lighthouse'
  | 'helipad'
  | 'pad'
  | 'portal'
  | 'bunting'
  | 'buoys';

/** A model. It stands on `at`, or hangs there on a wall and faces along `yaw`. */
export interface Prop {
  kind: PropKind;
  at: Point;
  yaw: number;
  /** Its height if it is tall, its radius if it is round, its width if it is flat. */
  size: number;
  team: number;
  /** The far end of something strung between two points. */
  to?: Point;
  text?: string;
}

/** A height field, laid out like the simulation's `Terrain`. */
export interface Ground {
  origin: Point;
  cellSize: number;
  columns: number;
  rows: number;
  heights: number[];
  slick: boolean[];
}

export interface ArenaScenery {
  kind: 'arena';
  mood: MoodName;
  /** The box that play stays within. The backdrop begins outside it. */
  min: Point;
  max: Point;
  blocks: Block[];
  props: Prop[];
  grounds: Ground[];
}
