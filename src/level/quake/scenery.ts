// What the view draws of a Quake 3 map, as plain data that a Worker can hand over. Lengths are in map units.

import type { Turn } from '../../sim/level-data.ts';
import type { Triple } from './bsp-lumps.ts';

/** What a stage's own colour, or the colour beneath it, is multiplied by before the two are added. */
export type Factor = 'zero' | 'one' | 'alpha' | 'inverseAlpha' | 'other' | 'inverseOther';

export interface Wave {
  shape: string;
  base: number;
  amplitude: number;
  phase: number;
  hertz: number;
}

export type UvChange =
  | { kind: 'scale' | 'scroll'; u: number; v: number }
  | { kind: 'rotate'; degreesPerSecond: number }
  | { kind: 'stretch'; wave: Wave };

/** In place of an index into `images`. */
export const BuiltInImage = { Neutral: -1, White: -2 } as const;

/** One layer of a material. */
export interface Stage {
  /** Frames of an animation, or one image. None for the baked light. */
  images: number[];
  framesPerSecond: number;
  clamped: boolean;
  uv: 'surface' | 'lightmap' | 'reflection';
  uvChanges: UvChange[];
  ripples: boolean;
  own: Factor;
  beneath: Factor;
  /** Which alphas are drawn. */
  cutout: 'all' | 'aboveZero' | 'upperHalf' | 'lowerHalf';
  color: Triple | Wave | 'vertex' | 'inverseVertex';
  alpha: number | Wave | 'vertex' | 'inverseVertex';
}

/** A wave that moves vertices. `spread` is the cycles that it gains in a unit of space, or for a bulge, of the image. */
export type Deform =
  | { kind: 'wave' | 'bulge' | 'normal'; wave: Wave; spread: number }
  | { kind: 'move'; wave: Wave; direction: Triple };

/** The farthest that a flare is drawn from its lamp, along each axis. */
export const FLARE_REACH = 256;

export interface Material {
  name: string;
  stages: Stage[];
  deforms: Deform[];
  /** Its faces turn to the camera: wholly, about their long axes, or as the glow of a lamp. See sprites.ts. */
  sprite?: 'facing' | 'pivoting' | 'flare';
  doubleSided: boolean;
  decal: boolean;
  /** Only a sky has this: images toward +X, -X, +Y, -Y, +Z and -Z, or none. Its stages are clouds. */
  skyBox?: number[];
}

export type Image =
  /** RGBA, top row first. */
  | { kind: 'pixels'; width: number; height: number; bytes: Uint8Array }
  /** A JPEG or PNG file, for the browser to decode. */
  | { kind: 'encoded'; width: number; height: number; bytes: Uint8Array };

/** Every drawn face's vertices, and its triangles counter-clockwise from the front. */
export interface Mesh {
  positions: Float32Array;
  uvs: Float32Array;
  /** u and v within a lightmap, then its number in the atlas, or -1 to use `colors`. */
  lightmapUvs: Float32Array;
  normals: Float32Array;
  colors: Uint8Array;
  /** One more than the index of the mover that carries the vertex. */
  movers: Float32Array;
  indices: Uint32Array;
}

export interface Face {
  material: number;
  firstIndex: number;
  indexCount: number;
  /** -1 for one that stands still. */
  mover: number;
  /** The lowest x, y, z and then the highest. */
  bounds: number[];
}

/** Which faces can be seen from where. */
export interface Visibility {
  /** A normal and a distance for each node. */
  planes: Float32Array;
  /** The front and back child of each node. One below 0 is the leaf `~child`. */
  children: Int32Array;
  /** Each leaf's cluster, or -1 inside a wall. */
  leafClusters: Int32Array;
  /** The faces in each cluster. A face in none, such as a door's, can be seen from anywhere. */
  clusterFaces: number[][];
  /** For each cluster, a row with a bit for each cluster that it can see. */
  rows: Uint8Array;
  rowBytes: number;
}

/** Samples of the light in the air, for bodies. */
export interface LightGrid {
  origin: Triple;
  spacing: Triple;
  counts: Triple;
  /** Red, green and blue for each sample, x changing fastest. Black inside a wall. */
  colors: Uint8Array;
}

/** What stored light is multiplied by. A map with its lightmaps outside is for a later engine, which doubles it. */
export const LIGHT_SCALES = { inside: 4, outside: 2 };

export interface Fog {
  /** The lowest x, y, z and then the highest. */
  bounds: number[];
  color: Triple;
  /** This much of it hides everything. */
  depth: number;
}

export interface QuakeScenery {
  kind: 'quake';
  mesh: Mesh;
  /** In the order of their materials. */
  faces: Face[];
  materials: Material[];
  images: Image[];
  /** A square atlas, `across` lightmaps wide: as RGBA, or as the `images` that fill it, whose light is as stored. */
  lightmaps: { across: number; side: number; pixels: Uint8Array } | { across: number; images: number[] };
  fogs: Fog[];
  /** For each mover. */
  turns: (Turn | undefined)[];
  visibility: Visibility;
  lightGrid: LightGrid | undefined;
}
