// An arena as arrays, with no WebGL or DOM in it: built and baked once, and shared by every view of it.

import { onGround } from '../../level/arenas/ground.ts';
import type { ArenaScenery, Material } from '../../level/arenas/scenery.ts';
import { type Triple, Vec3 } from '../math/vec3.ts';
import { chunkModel } from './chunks.ts';
import { addHorizon } from './horizon.ts';
import { daylight, Lighting } from './lighting.ts';
import { Lightmap } from './lightmap.ts';
import { LOOKS } from './looks.ts';
import { Modeller } from './modeller.ts';
import { MOODS, type Mood } from './moods.ts';
import type { Mote } from './motes.ts';
import { ORANGE, SNOW, YELLOW } from './palette.ts';
import { addProp, type PropContext } from './props.ts';
import { type Site, Solid } from './solids.ts';
import { blockPatches, groundPatches, type Patch, signPatch } from './surfaces.ts';
import { addBanks, addTrims } from './trims.ts';
import { between, chance, plus, series, UP } from './triples.ts';

const SNOWFLAKES = 2000;
const SNOWFALL_HEIGHT = 320;
/** A model's vertices are too far apart to show its own shadow well. */
const MODEL_CLEARANCE = 30;
/** Of vertices or indices. It is a whole number of triangles. */
const RUN_LENGTH = 1536;
/** The lightmap's draft has one sample for this many texels each way. */
const DRAFT_STRIDE = 4;
/** Water that spans this much of an arena is the open sea. */
const SEA_SHARE = 0.9;

export interface ArenaModel {
  mood: Mood;
  patches: Patch[];
  /** A coarse draft, until `refinement` has been run to its end. */
  lightmap: Lightmap;
  refinement: Generator<void>;
  lighting: Lighting;
  signTexts: string[];
  pools: Solid[];
  /** The pool that reaches the arena's edges, and is drawn out to the horizon. */
  sea: Solid | undefined;
  context: PropContext;
  /** The triangles of the props' model, in the order that they are drawn. */
  sorted: ReturnType<typeof chunkModel>;
  snowflakes: Mote[];
  /** The lit colour of each vertex of the props' model, and how much fog it takes. */
  vertexColors: Uint8ClampedArray;
}

/** Does `work` for each item, yielding after each. */
function* stepwise<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Result,
): Generator<void, Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(work(item));
    yield;
  }
  return results;
}

/** Does `work` for the numbers below `count`, a run of them at a time. */
function* inRuns(count: number, work: (first: number, end: number) => void): Generator<void> {
  for (let first = 0; first < count; first += RUN_LENGTH) {
    work(first, Math.min(count, first + RUN_LENGTH));
    yield;
  }
}

/** Builds an arena and drafts its light. Yields after each small piece of work. */
export function* buildModel(scenery: ArenaScenery): Generator<void, ArenaModel> {
  const mood = MOODS[scenery.mood];
  const blocks = scenery.blocks.filter(({ material }) => material !== 'clip');
  const solids = yield* stepwise(blocks, (block) => new Solid(block));
  const madeOf = (material: Material) => solids.filter(({ block }) => block.material === material);
  const [water, lava] = [madeOf('water'), madeOf('lava')];
  const drawn = solids.filter(({ block }) => block.material in LOOKS);
  const sea = water.find(({ min, max }) => max[0] - min[0] > SEA_SHARE * (scenery.max[0] - scenery.min[0]));
  const site: Site = { scenery, drawn, water };

  const signs = scenery.props.filter(({ kind }) => kind === 'sign');
  const signTexts = [...new Set(signs.map(({ text = '' }) => text))];
  const patches = [
    ...(yield* stepwise(drawn, (solid) => blockPatches(solid, site))),
    ...(yield* stepwise(scenery.grounds, (ground) => groundPatches(ground, lava))),
    signs.map((sign) => signPatch(sign, signTexts)),
  ].flat();

  const model = new Modeller();
  const context: PropContext = { model, lamps: [], motes: [] };
  yield* stepwise(scenery.props, (prop) => addProp(context, prop));
  yield* stepwise(lava, (pool) => addEmbers(context, pool));
  yield* stepwise(drawn, (solid) => addTrims(model.place(), solid, site));
  yield* stepwise(scenery.grounds, (ground) => addBanks(model.place(), ground));
  // What comes after these is the horizon, which casts and takes no shadow.
  const inside = { vertices: model.vertexCount, indices: model.indices.length };
  yield* addHorizon(model, site, mood, sea?.max[2]);
  const snowflakes = yield* stepwise(series(SNOWFLAKES, Number), (index) =>
    snowflake(index, scenery, solids),
  );

  const lighting = new Lighting(scenery, mood, [...drawn, ...madeOf('core')], context.lamps);
  yield* inRuns(inside.indices, (first, end) =>
    lighting.shadows.cast(model.positions, model.indices, first, end),
  );
  yield* stepwise(patches, ({ corners }) => lighting.shadows.cast(corners.flat(), fan(corners.length)));
  const lightmap = new Lightmap([...new Set(patches.map(({ chart }) => chart))]);
  yield* lightmap.bake(lighting, DRAFT_STRIDE);
  const vertexColors = yield* lightVertices(model, (vertex, at, normal, light) => {
    if (vertex < inside.vertices) lighting.onModel(at, normal, MODEL_CLEARANCE, light);
    else daylight(mood, normal, 1, light);
  });

  yield;
  const sorted = chunkModel(model, inside.indices, between(scenery.min, scenery.max, 0.5));
  const pools = [...water, ...lava];
  return {
    mood,
    patches,
    lightmap,
    refinement: lightmap.bake(lighting),
    lighting,
    signTexts,
    pools,
    sea,
    context,
    sorted,
    snowflakes,
    vertexColors,
  };
}

function* lightVertices(
  { positions, normals, colors, glows, vertexCount }: Modeller,
  shine: (vertex: number, at: Vec3, normal: Vec3, light: Vec3) => void,
): Generator<void, Uint8ClampedArray> {
  const lit = new Uint8ClampedArray(4 * vertexCount);
  const [at, normal, light] = [new Vec3(), new Vec3(), new Vec3()];
  const full = new Vec3(1, 1, 1);
  yield* inRuns(vertexCount, (first, end) => {
    for (let vertex = first; vertex < end; vertex++) {
      const from = 3 * vertex;
      at.set(positions[from], positions[from + 1], positions[from + 2]);
      shine(vertex, at, normal.set(normals[from], normals[from + 1], normals[from + 2]), light);
      light.mix(full, glows[vertex]).scale(255);
      lit[4 * vertex] = colors[from] * light.x;
      lit[4 * vertex + 1] = colors[from + 1] * light.y;
      lit[4 * vertex + 2] = colors[from + 2] * light.z;
      lit[4 * vertex + 3] = 255 * (1 - glows[vertex]);
    }
  });
  return lit;
}

/** The triangles of a convex polygon whose corners are numbered from `first`. */
export function fan(cornerCount: number, first = 0): number[] {
  return series(3 * (cornerCount - 2), (at) =>
    at % 3 === 0 ? first : first + Math.floor(at / 3) + (at % 3),
  );
}

/** Each flake falls on to the highest thing under it, so none falls indoors. */
function snowflake(index: number, { min, max, grounds }: ArenaScenery, solids: Solid[]): Mote {
  const [x, y] = [0, 1].map((axis) => min[axis] + (max[axis] - min[axis]) * chance(index, axis, 5));
  const top: Triple = [x, y, max[2]];
  const share = solids
    .filter((solid) => solid.isNearLine(top, x, y, min[2]))
    .reduce((least, solid) => Math.min(least, solid.entry(top, x, y, min[2])), 1);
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

function addEmbers({ lamps, motes }: PropContext, { min, max }: Solid): void {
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
    motes.push({ at, wander: 12, travel: [0, 0, index % 4 ? 170 : 420], ...(index % 4 ? ember : steam) });
  }
}
