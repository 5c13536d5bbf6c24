// What softens the edges of blocks: rolls of snow, icicles, frames and foam.

import { onGround } from '../../level/arenas/ground.ts';
import type { Ground } from '../../level/arenas/scenery.ts';
import type { Triple } from '../math/vec3.ts';
import { LOOKS, type Look } from './looks.ts';
import type { Modeller } from './modeller.ts';
import { PALE_ICE, SNOW } from './palette.ts';
import type { Face, Site, Solid } from './solids.ts';
import { facesArena, SNOW_SLOPE } from './surfaces.ts';
import { between, chance, cross, dot, lengthOf, minus, plus, series, UP, unit } from './triples.ts';

/** Trims are lit at their vertices, so these must be close enough to catch a shadow. */
const SNOW_STEP = 36;
const BEAM_STEP = 56;

interface Edge {
  from: Triple;
  to: Triple;
  /** In the face's plane, away from its middle. */
  outward: Triple;
}

function edgesOf({ corners, normal }: Face): Edge[] {
  return corners.map((from, at) => {
    const to = corners[(at + 1) % corners.length];
    return { from, to, outward: unit(cross(minus(to, from), normal)) };
  });
}

/** Points along the stretches of an edge that no other block butts against. */
function openRuns({ from, to, outward }: Edge, step: number, solids: Solid[]): Triple[][] {
  const count = Math.ceil(lengthOf(minus(to, from)) / step);
  const runs: Triple[][] = [[]];
  for (let index = 0; index < count; index++) {
    const beside = plus(plus(between(from, to, (index + 0.5) / count), outward), UP, -0.5);
    const run = runs[runs.length - 1];
    if (solids.some((solid) => solid.holds(beside))) runs.push([]);
    else run.push(...(run.length ? [1] : [0, 1]).map((end) => between(from, to, (index + end) / count)));
  }
  return runs.filter((run) => run.length > 0);
}

function snowRoll(model: Modeller, run: Triple[], outward: Triple, girth: number, hasIcicles: boolean): void {
  const random = ([x, y]: Triple, nth: number) => chance(Math.round(x), Math.round(y), nth);
  const radii = run.map((at) => girth * (0.75 + 0.5 * random(at, 0)));
  const path = run.map((at, index) => plus(plus(at, UP, 2 - radii[index]), outward, -0.25 * girth));
  // Each end comes to a blunt point, which also rounds the corner.
  const beyond = (end: number, next: number) =>
    plus(path[end], unit(minus(path[end], path[next])), 0.6 * girth);
  const closed = [beyond(0, 1), ...path, beyond(path.length - 1, path.length - 2)];
  model.tube(closed, (index) => radii[index - 1] ?? 0, SNOW, { sides: 5 });
  if (!hasIcicles) return;
  for (const at of path.filter((point) => random(point, 1) > 0.35)) {
    const length = girth * (1.8 + 2.6 * random(at, 2));
    model.lathe(
      plus(at, outward, 0.55 * girth),
      [
        [0, -length],
        [0.4 * girth, 0],
      ],
      PALE_ICE,
      { sides: 4, glow: 0.4 },
    );
  }
}

function trimTop(model: Modeller, solid: Solid, face: Face, look: Look, { drawn, scenery }: Site): void {
  const [width, depth, height] = minus(solid.max, solid.min);
  const girth = Math.min(10, 2 + Math.min(width, depth, height) / 12);
  for (const edge of edgesOf(face).filter(({ from, outward }) => facesArena(from, outward, scenery))) {
    for (const run of openRuns(edge, look.rim ? BEAM_STEP : SNOW_STEP, drawn)) {
      if (look.rim)
        model.tube(
          run.map((at) => plus(at, UP, -1.4)),
          () => 3.2,
          look.rim,
        );
      else snowRoll(model, run, edge.outward, girth, look.icicles === true);
    }
  }
}

function frame(model: Modeller, solid: Solid, color: Triple): void {
  // Each edge belongs to two faces, which run along it in opposite directions.
  const edges = solid.faces
    .flatMap(edgesOf)
    .filter(({ from, to }) => dot(minus(to, from), [1, 1.1, 1.3]) > 0);
  for (const { from, to } of edges) {
    const count = Math.ceil(lengthOf(minus(to, from)) / BEAM_STEP);
    model.tube(
      series(count + 1, (index) => between(from, to, index / count)),
      () => 3.5,
      color,
    );
  }
  for (const corner of solid.block.corners)
    model.box(plus(corner, [3, 3, 3], -1), plus(corner, [3, 3, 3]), color);
}

/** A pale, rocking band where a block stands in water. */
function foam(model: Modeller, face: Face, level: number): void {
  const edges = edgesOf(face);
  edges.forEach(({ from, to, outward }, at) => {
    const count = Math.ceil(lengthOf(minus(to, from)) / BEAM_STEP);
    const shore = series(count + 1, (index): Triple => {
      const [x, y] = between(from, to, index / count);
      return [x, y, level + 1.5];
    });
    const lip = shore.map((point, index) =>
      plus(point, outward, index % count ? 8 + 12 * chance(index, from[0]) : 12),
    );
    for (let index = 0; index < count; index++) {
      model.polygon([shore[index], lip[index], lip[index + 1], shore[index + 1]], PALE_ICE, {
        sway: [0, 3, 3, 0],
      });
    }
    const round = plus(shore[count], edges[(at + 1) % edges.length].outward, 12);
    model.polygon([shore[count], lip[count], round], PALE_ICE, { sway: [0, 3, 3] });
  });
}

/** Banks of snow where the ground's bare ice ends. */
export function addBanks(model: Modeller, ground: Ground): void {
  const { origin, cellSize, columns, slick } = ground;
  slick.forEach((isSlick, cell) => {
    const [x, y] = [
      origin[0] + ((cell % columns) + 0.5) * cellSize,
      origin[1] + (Math.floor(cell / columns) + 0.5) * cellSize,
    ];
    for (const [east, north] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ]) {
      if (!isSlick || slick[cell + east + north * columns]) continue;
      const run = [-1, -0.33, 0.33, 1].map((along) =>
        onGround(
          ground,
          x + ((east + north * along) * cellSize) / 2,
          y + ((north + east * along) * cellSize) / 2,
        ),
      );
      snowRoll(
        model,
        run.map((at) => plus(at, UP, 3)),
        [east, north, 0],
        14,
        false,
      );
    }
  });
}

export function addTrims(model: Modeller, solid: Solid, site: Site): void {
  const look = LOOKS[solid.block.material];
  if (!look || site.water.some((pool) => solid.max[2] <= pool.min[2])) return;
  if (look.frame) frame(model, solid, look.frame);
  const pool = site.water.find(({ max }) => solid.min[2] < max[2] && solid.max[2] > max[2]);
  for (const face of solid.faces.filter(({ normal }) => normal[2] > SNOW_SLOPE)) {
    if (look.rim || look.snowy) trimTop(model, solid, face, look, site);
    if (pool) foam(model, face, pool.max[2]);
  }
}
