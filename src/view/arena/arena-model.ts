// An arena as arrays, with no WebGL or DOM in it: built and baked once, and shared by every view of it.

import { onGround } from '../../level/arenas/ground.ts';
import type { ArenaScenery } from '../../level/arenas/scenery.ts';
import { type Triple, Vec3 } from '../math/vec3.ts';
import { addBackdrop } from './backdrop.ts';
import { daylight, Lighting } from './lighting.ts';
import { Lightmap } from './lightmap.ts';
import { LOOKS } from './looks.ts';
import { Modeller } from './modeller.ts';
import { MOODS, type Mood } from './moods.ts';
import { ORANGE, SNOW, YELLOW } from './palette.ts';
import { addProp, type Stage } from './props.ts';
import { Solid } from './solids.ts';
import type { Sprite } from './sprites.ts';
import { blockPatches, groundPatches, type Patch, signPatch } from './surfaces.ts';
import { addTrims } from './trims.ts';
import { between, chance, plus, series, UP } from './triples.ts';

const SNOWFLAKES = 2000;
const SNOWFALL_HEIGHT = 320;
/** A model's vertices are too far apart to show its own shadow well. */
const MODEL_CLEARANCE = 30;
const VERTICES_PER_SLICE = 1024;

export class ArenaModel {
  readonly mood: Mood;
  readonly patches: Patch[];
  readonly lightmap: Lightmap;
  readonly lighting: Lighting;
  readonly signTexts: string[];
  readonly pools: Solid[];
  /** The pool that reaches the arena's edges, and is drawn out to the horizon. */
  readonly sea: Solid | undefined;
  readonly stage: Stage = { model: new Modeller(), lamps: [], sprites: [] };
  readonly snowflakes: Sprite[];
  /** The lit colour of each vertex of the stage's model, and how much fog it takes. */
  readonly vertexColors: Uint8ClampedArray;
  /** The vertices and indices after these are the backdrop's, which casts and takes no shadow. */
  private readonly inside: { vertices: number; indices: number };

  constructor(scenery: ArenaScenery) {
    const { model } = this.stage;
    const solids = scenery.blocks
      .filter(({ material }) => material !== 'clip')
      .map((block) => new Solid(block));
    const madeOf = (stuff: string) => solids.filter(({ block }) => block.material === stuff);
    const [water, lava] = [madeOf('water'), madeOf('lava')];
    const drawn = solids.filter(({ block }) => block.material in LOOKS);
    const signs = scenery.props.filter(({ kind }) => kind === 'sign');
    this.mood = MOODS[scenery.mood];
    this.pools = [...water, ...lava];
    this.sea = water.find(({ min, max }) => min[0] <= scenery.min[0] && max[0] >= scenery.max[0]);
    this.signTexts = [...new Set(signs.map(({ text = '' }) => text))];
    this.patches = [
      ...blockPatches(scenery, drawn, water),
      ...scenery.grounds.flatMap((ground) => groundPatches(ground, lava)),
      ...signs.map((sign) => signPatch(sign, this.signTexts)),
    ];
    this.lightmap = new Lightmap([...new Set(this.patches.map(({ chart }) => chart))], this.mood);

    for (const prop of scenery.props) addProp(this.stage, prop);
    for (const pool of lava) addEmbers(this.stage, pool);
    addTrims(model, scenery, drawn, water);
    this.inside = { vertices: model.glows.length, indices: model.indices.length };
    addBackdrop(model, scenery, this.mood, drawn, this.sea?.max[2]);
    this.snowflakes = series(SNOWFLAKES, (index) => snowflake(index, scenery, solids));

    this.lighting = new Lighting(scenery, this.mood, [...drawn, ...madeOf('core')], this.stage.lamps);
    this.vertexColors = new Uint8ClampedArray(4 * model.glows.length);
    this.lightVertices(0, model.glows.length, (_, normal, light) => daylight(this.mood, normal, 1, light));
  }

  /** Replaces plain daylight with shadows, occlusion and lamplight. Yields after each small piece of work. */
  *bake(): Generator<void> {
    const { lighting, inside } = this;
    const { positions, indices } = this.stage.model;
    lighting.shadows.cast(positions.slice(0, 3 * inside.vertices), indices.slice(0, inside.indices));
    for (const { corners } of this.patches) {
      lighting.shadows.cast(corners.flat(), fan(corners.length));
      yield;
    }
    yield* this.lightmap.bake(lighting);
    for (let first = 0; first < inside.vertices; first += VERTICES_PER_SLICE) {
      const end = Math.min(first + VERTICES_PER_SLICE, inside.vertices);
      this.lightVertices(first, end, (at, normal, light) =>
        lighting.onModel(at, normal, MODEL_CLEARANCE, light),
      );
      yield;
    }
  }

  private lightVertices(
    first: number,
    end: number,
    shine: (at: Vec3, normal: Vec3, light: Vec3) => void,
  ): void {
    const { positions, normals, colors, glows } = this.stage.model;
    const [at, normal, light] = [new Vec3(), new Vec3(), new Vec3()];
    const full = new Vec3(1, 1, 1);
    for (let vertex = first; vertex < end; vertex++) {
      const from = 3 * vertex;
      at.set(positions[from], positions[from + 1], positions[from + 2]);
      shine(at, normal.set(normals[from], normals[from + 1], normals[from + 2]), light);
      light.mix(full, glows[vertex]).scale(255);
      this.vertexColors[4 * vertex] = colors[from] * light.x;
      this.vertexColors[4 * vertex + 1] = colors[from + 1] * light.y;
      this.vertexColors[4 * vertex + 2] = colors[from + 2] * light.z;
      this.vertexColors[4 * vertex + 3] = 255 * (1 - glows[vertex]);
    }
  }
}

/** The triangles of a convex polygon whose corners are numbered from `first`. */
export function fan(cornerCount: number, first = 0): number[] {
  return series(cornerCount - 2, (at) => [first, first + at + 1, first + at + 2]).flat();
}

/** Each flake falls on to the highest thing under it, so none falls indoors. */
function snowflake(index: number, { min, max, grounds }: ArenaScenery, solids: Solid[]): Sprite {
  const [x, y] = [0, 1].map((axis) => min[axis] + (max[axis] - min[axis]) * chance(index, axis, 5));
  const top: Triple = [x, y, max[2]];
  const share = solids.reduce((least, solid) => Math.min(least, solid.entry(top, x, y, min[2])), 1);
  const floor = Math.max(
    max[2] + (min[2] - max[2]) * share,
    ...grounds.map((ground) => onGround(ground, x, y)[2]),
  );
  return {
    at: [x, y, floor + SNOWFALL_HEIGHT],
    travel: [0, 0, -SNOWFALL_HEIGHT],
    seconds: 6 + 4 * chance(index, 2),
    wander: 9,
    radius: 1 + 0.8 * chance(index, 3),
    color: SNOW,
    opacity: 0.8,
    covers: true,
  };
}

function addEmbers({ lamps, sprites }: Stage, { min, max }: Solid): void {
  const [x, y] = between(min, max, 0.5);
  const centre: Triple = [x, y, max[2]];
  lamps.push({ at: plus(centre, UP, 70), color: [1.6, 0.35, -0.5], reach: 400 });
  for (let index = 0; index < 36; index++) {
    const at = plus(centre, [chance(index, 1) - 0.5, chance(index, 2) - 0.5, 0], 190);
    const ember = {
      radius: 2.5,
      color: between(ORANGE, YELLOW, chance(index)),
      opacity: 1,
      covers: true,
      seconds: 2.5,
    };
    const steam = { radius: 44, color: SNOW, opacity: 0.16, seconds: 7, covers: true };
    sprites.push({ at, wander: 12, travel: [0, 0, index % 4 ? 170 : 420], ...(index % 4 ? ember : steam) });
  }
}
