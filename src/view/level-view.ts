// The scene keeps the simulation's axes and units: Z up, map units, counter-clockwise fronts. Only the
// camera's matrix turns them into the screen's.

import type { Container3D } from 'pixi3d/pixi7';
import type { Frustum } from './math/frustum.ts';
import type { Triple, Vec3 } from './math/vec3.ts';

/** The light and fog that every shader is given, so that bodies belong in their level. Colours are 0 to 1. */
export interface Atmosphere {
  /** A unit vector toward the sun. */
  sunDirection: Triple;
  sunColor: Triple;
  /** The ambient light on what faces up, and on what faces down. */
  skyColor: Triple;
  groundColor: Triple;
  /** Also the colour behind everything. */
  fogColor: Triple;
  /** Fog begins at the first distance and hides all at the second. */
  fogRange: readonly [start: number, end: number];
}

/** The switches of the diagnostics panel. A level ignores those that mean nothing to it. */
export interface DebugToggles {
  wireframe: boolean;
  textures: boolean;
  lightmaps: boolean;
  /** Keeps drawing what was visible when it was turned on. */
  frozenCulling: boolean;
}

/** What a level is told on each frame. Its vectors are changed in place: copy what you keep. */
export interface LevelFrame {
  readonly eye: Vec3;
  readonly frustum: Frustum;
  /** For animation; shaders have it as `u_seconds`. */
  readonly seconds: number;
  /** Where each of the level's movers is drawn, between ticks. */
  readonly moverOffsets: readonly Vec3[];
  /** How far each has turned, in radians. */
  readonly moverAngles: Float32Array;
  readonly debug: Readonly<DebugToggles>;
  readonly reducedMotion: boolean;
}

/** Draws one level. Built-in arenas and imported maps each have their own. */
export interface LevelView {
  readonly container: Container3D;
  readonly atmosphere: Atmosphere;
  /** How many faces the last `update` left to be drawn. */
  readonly visibleFaces: number;
  /** Culls and animates, once before each frame is drawn. */
  update(frame: LevelFrame): void;
  /** Sets `tint` to what multiplies the light on a body here: (1, 1, 1) in the open, less in shade. */
  lightAt(position: Vec3, tint: Vec3): void;
  /** Frees every buffer and texture. */
  destroy(): void;
}
