// The shape of an embedded level. `compileLevel` goes on to check its counts and ranges.

import * as v from 'valibot';
import type { LevelData, Mover } from '../../sim/level-data.ts';

const WHOLE = v.pipe(v.number(), v.safeInteger('a whole number'));
const POINT = v.strictTuple([WHOLE, WHOLE, WHOLE]);
const FILLING = { contents: WHOLE, surface: WHOLE };

const PLANE = v.object({ normal: POINT, distance: WHOLE });
const BRUSHES = v.array(v.object({ min: POINT, max: POINT, planes: v.array(PLANE), ...FILLING }));
const FACETS = v.array(v.object({ corners: v.strictTuple([POINT, POINT, POINT]), ...FILLING }));

const TERRAIN = v.object({
  origin: POINT,
  cellSize: WHOLE,
  columns: WHOLE,
  rows: WHOLE,
  heights: v.array(WHOLE),
  surfaces: v.array(WHOLE),
});

const MOTIONS: { [Motion in Mover['motion']]: Motion } = {
  shuttle: 'shuttle',
  lift: 'lift',
  bob: 'bob',
  loop: 'loop',
};

const MOVER = v.object({
  brushes: BRUSHES,
  facets: FACETS,
  motion: v.enum(MOTIONS),
  stops: v.array(v.object({ offset: POINT, ticks: WHOLE })),
  waitTicks: WHOLE,
  damage: WHOLE,
  crushes: v.boolean(),
  turn: v.exactOptional(v.object({ axis: WHOLE, yaw: WHOLE, from: WHOLE, to: WHOLE, leadTicks: WHOLE })),
});

const ACTION = v.variant('kind', [
  v.object({ kind: v.literal('pad'), from: POINT, apex: POINT }),
  v.object({ kind: v.literal('push'), velocity: POINT }),
  v.object({ kind: v.literal('teleport'), position: POINT, yaw: WHOLE }),
  v.object({ kind: v.literal('hurt'), damage: WHOLE, intervalTicks: WHOLE }),
  v.object({ kind: v.literal('open'), movers: v.array(WHOLE) }),
]);

export const LEVEL_DATA: v.GenericSchema<unknown, LevelData> = v.object({
  brushes: BRUSHES,
  facets: FACETS,
  terrains: v.array(TERRAIN),
  movers: v.array(MOVER),
  triggers: v.array(v.object({ brushes: BRUSHES, action: ACTION, team: v.exactOptional(WHOLE) })),
  spawns: v.array(v.object({ position: POINT, yaw: WHOLE, team: WHOLE })),
  gravity: WHOLE,
  cocoa: v.exactOptional(v.array(POINT)),
  fish: v.exactOptional(v.array(POINT)),
  gates: v.exactOptional(v.array(POINT)),
});
