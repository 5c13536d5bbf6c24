// The lightmapped part of an arena: the faces of its blocks, its ground and its signs.

import { onGround } from '../../level/arenas/ground.ts';
import type { ArenaScenery, Ground, Prop } from '../../level/arenas/scenery.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { rgb } from '../math/color.ts';
import type { Triple } from '../math/vec3.ts';
import { Chart } from './lightmap.ts';
import { colorOf, LOOKS, type Look } from './looks.ts';
import { GLAZE, SNOW, WHITE } from './palette.ts';
import { PATTERNS, type PatternName, SIGN_ASPECT } from './patterns.ts';
import type { Face, Site, Solid } from './solids.ts';
import {
  axesAcross,
  between,
  centreOf,
  chance,
  dot,
  heading,
  lengthOf,
  minus,
  normalOf,
  plus,
  scaled,
  series,
  UP,
} from './triples.ts';

/** A convex polygon in one pattern. */
export interface Patch {
  pattern: PatternName | 'signs';
  chart: Chart;
  corners: Triple[];
  colors: Triple[];
  uvs: [number, number][];
}

const TEXEL = 8;
/** For what is seen only through water. */
const COARSE_TEXEL = 24;
const CHIP_SIZE = 64;
/** Less than the camera keeps clear of a wall. */
const CHIP_DEPTH = 6;
/** Snow lies on faces whose normal points up by more than this. */
export const SNOW_SLOPE = 0.6;
const SEABED = rgb(0x2f6fb0);

const SCORCHED = rgb(0x4d3a5c);

function patchOf(
  pattern: PatternName,
  chart: Chart,
  normal: Triple,
  corners: Triple[],
  color: (at: Triple) => Triple,
): Patch {
  const [across, along] = axesAcross(normal);
  const { span } = PATTERNS[pattern];
  const uvs = corners.map((at): [number, number] => [dot(at, across) / span, dot(at, along) / span]);
  return { pattern, chart, corners, colors: corners.map(color), uvs };
}

/** The part of a polygon above a height, or with a `side` of -1 below it. */
function cutAt(corners: Triple[], height: number, side: 1 | -1): Triple[] {
  return corners.flatMap((corner, at) => {
    const next = corners[(at + 1) % corners.length];
    const [here, there] = [side * (corner[2] - height), side * (next[2] - height)];
    const kept = here >= 0 ? [corner] : [];
    return here * there < 0 ? [...kept, between(corner, next, here / (here - there))] : kept;
  });
}

/** Breaks a four-sided face into triangles whose inner corners stand a little in or out. */
function chips({ corners, normal }: Face): Triple[][] {
  if (corners.length !== 4) return [corners];
  const [a, b, c, d] = corners;
  const [columns, rows] = [b, d].map((end) => Math.max(2, Math.round(lengthOf(minus(end, a)) / CHIP_SIZE)));
  const depth = Math.min(CHIP_DEPTH, Math.min(lengthOf(minus(b, a)), lengthOf(minus(d, a))) / 16);
  const point = (column: number, row: number) => {
    const random = (nth: number) => chance(column + a[0], row + a[1], nth) - 0.5;
    const [innerColumn, innerRow] = [column % columns !== 0, row % rows !== 0];
    const u = (column + (innerColumn ? 0.45 * random(0) : 0)) / columns;
    const v = (row + (innerRow ? 0.45 * random(1) : 0)) / rows;
    const flat = between(between(a, b, u), between(d, c, u), v);
    return plus(flat, normal, innerColumn && innerRow ? 2 * depth * random(2) : 0);
  };
  return series(columns * rows, (cell) => {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    const quad = [
      point(column, row),
      point(column + 1, row),
      point(column + 1, row + 1),
      point(column, row + 1),
    ];
    if (chance(cell, a[0]) > 0.5) quad.push(...quad.splice(0, 1));
    return [quad.slice(0, 3), [quad[0], quad[2], quad[3]]];
  }).flat();
}

function sidePatches(solid: Solid, face: Face, look: Look, chart: Chart): Patch[] {
  const color = colorOf(look, solid.block);
  const make = (corners: Triple[], paint: (at: Triple) => Triple) =>
    patchOf(look.pattern, chart, face.normal, corners, paint);
  const { chipped, band } = look;
  if (chipped) {
    const [foot, top] = [solid.min[2], solid.max[2]];
    return chips(face).map((corners) => {
      const tilt = clamp(dot(minus(normalOf(corners), face.normal), [1, 1, 1.5]), -0.16, 0.16);
      return make(corners, (at) =>
        between(chipped, color, Math.min(1.1, 0.1 + tilt + (0.8 * (at[2] - foot)) / (top - foot))),
      );
    });
  }
  if (!band) return [make(face.corners, () => color)];
  return [
    make(cutAt(face.corners, band[0], -1), () => color),
    make(cutAt(cutAt(face.corners, band[0], 1), band[1], -1), () => WHITE),
    make(cutAt(face.corners, band[1], 1), () => color),
  ].filter(({ corners }) => corners.length > 2);
}

/** Whether a face is pressed against another block, or turns its back on the whole arena. */
function isUnseen({ corners, normal }: Face, solids: Solid[], scenery: ArenaScenery): boolean {
  if (!facesArena(corners[0], normal, scenery)) return true;
  const lifted = corners.map((corner) => plus(corner, normal, 0.5));
  return solids.some((solid) => solid.holds(lifted[0]) && lifted.every((corner) => solid.holds(corner)));
}

export function facesArena(point: Triple, normal: Triple, { min, max }: ArenaScenery): boolean {
  const farthest = (axis: number) => (normal[axis] > 0 ? max : min)[axis];
  return dot([farthest(0), farthest(1), farthest(2)], normal) > dot(point, normal);
}

export function blockPatches(solid: Solid, { scenery, drawn, water }: Site): Patch[] {
  const look = LOOKS[solid.block.material];
  return solid.faces.flatMap((face) => {
    if (!look || isUnseen(face, drawn, scenery)) return [];
    const { normal, corners } = face;
    const isTop = normal[2] > SNOW_SLOPE;
    const isSunken = isTop && water.some((pool) => pool.holds(plus(centreOf(corners), UP)));
    const chart = new Chart(normal, corners, isSunken ? COARSE_TEXEL : TEXEL);
    const plain = (pattern: PatternName, color: Triple) => [
      patchOf(pattern, chart, normal, corners, () => color),
    ];
    if (isSunken) return plain('stone', SEABED);
    if (isTop) return look.snowy ? plain('snow', SNOW) : plain(look.pattern, colorOf(look, solid.block));
    if (normal[2] < -SNOW_SLOPE && look.underside) return plain('panels', look.underside);
    return sidePatches(solid, face, (look.sides && LOOKS[look.sides]) || look, chart);
  });
}

export function groundPatches(ground: Ground, lava: Solid[]): Patch[] {
  const { origin, cellSize, columns, rows, slick } = ground;
  const corner = (column: number, row: number) =>
    onGround(ground, origin[0] + column * cellSize, origin[1] + row * cellSize);
  const chart = new Chart(UP, [corner(0, 0), corner(columns, rows)], TEXEL, ground);
  const snowAt = (at: Triple) => (lava.some((pool) => pool.isNear(...at, 16)) ? SCORCHED : SNOW);
  return slick.map((isSlick, cell) => {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    const corners = [
      corner(column, row),
      corner(column + 1, row),
      corner(column + 1, row + 1),
      corner(column, row + 1),
    ];
    return patchOf(isSlick ? 'glaze' : 'snow', chart, UP, corners, isSlick ? () => GLAZE : snowAt);
  });
}

/** The lettered face of a sign, just in front of its board. */
export function signPatch({ at, yaw, size, text = '' }: Prop, texts: string[]): Patch {
  const normal = heading((yaw * Math.PI) / 180);
  const [across] = axesAcross(normal);
  const sides = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  const corners = sides.map(([right, up]) =>
    plus(plus(at, normal, 4.5), plus(scaled(across, right), UP, up / SIGN_ASPECT), size / 2),
  );
  return {
    pattern: 'signs',
    chart: new Chart(normal, corners, 2 * TEXEL),
    corners,
    colors: corners.map(() => WHITE),
    uvs: sides.map(([right, up]) => [(right + 1) / 2, (texts.indexOf(text) + (1 - up) / 2) / texts.length]),
  };
}
