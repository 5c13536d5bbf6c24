// Props together with the solids that make them as firm as they look, and the triggers that make them work.

import { mulDiv } from '../../sim/math/fixed.ts';
import type { Point } from '../../sim/math/vector.ts';
import { atHeight, box, type Compass, hull, octagon, type Piece, place, post, prism, prop } from './kit.ts';
import { NEUTRAL } from './scenery.ts';

/** Solids reach this far below their foot, so that none hangs over a slope. */
const ROOT = 48;

function drum(at: Point, radius: number, height: number): Piece[] {
  return prism('core', octagon(at, radius), [at[2] - ROOT, at[2] + height]);
}

/** A drum that narrows from its shoulder up. */
function taper(at: Point, radius: number, shoulder: number, topRadius: number, height: number): Piece[] {
  return hull('core', [
    ...atHeight(octagon(at, radius), at[2] - ROOT),
    ...atHeight(octagon(at, radius), at[2] + shoulder),
    ...atHeight(octagon(at, topRadius), at[2] + height),
  ]);
}

function pole([x, y, z]: Point, height: number): Piece[] {
  return post('core', [x, y, z - 8], 6, height + 8);
}

export function pine(at: Point, height: number): Piece[] {
  const radius = mulDiv(height, 1, 5);
  return [...prop('pine', at, height), ...taper(at, radius, mulDiv(height, 1, 3), 3, height)];
}

export function flag(at: Point, height: number): Piece[] {
  return [...prop('flag', at, height), ...pole(at, height)];
}

export function lamp(at: Point): Piece[] {
  const height = 128;
  return [...prop('lamp', at, height), ...pole(at, height)];
}

export function tank(at: Point, radius: number): Piece[] {
  return [...prop('tank', at, radius), ...drum(at, radius, mulDiv(radius, 5, 2))];
}

export function snowman(at: Point, yaw: number): Piece[] {
  return [...prop('snowman', at, 96, yaw), ...taper(at, 24, 48, 12, 96)];
}

export function crystal(at: Point, height: number): Piece[] {
  const radius = mulDiv(height, 1, 6);
  return [
    ...prop('crystal', at, height),
    ...taper(at, radius, mulDiv(height, 1, 2), mulDiv(radius, 1, 4), height),
  ];
}

export function lighthouse(at: Point): Piece[] {
  return [...prop('lighthouse', at, 420), ...taper(at, 64, 24, 40, 400)];
}

export function igloo(at: Point, radius: number): Piece[] {
  const ring = (percentOut: number, percentUp: number) =>
    atHeight(octagon(at, mulDiv(radius, percentOut, 100)), at[2] + mulDiv(radius, percentUp, 100));
  return [
    ...prop('igloo', at, radius),
    ...hull('core', [...ring(96, 0), ...ring(90, 45), ...ring(62, 80), ...ring(20, 98)]),
  ];
}

/** A radar's ball on a short drum. It stands on roofs, so it has no root. */
export function dome(at: Point, radius: number): Piece[] {
  const z = at[2];
  const solid = hull('core', [
    ...atHeight(octagon(at, mulDiv(radius, 9, 10)), z),
    ...atHeight(octagon(at, mulDiv(radius, 9, 10)), z + mulDiv(radius, 3, 2)),
    ...atHeight(octagon(at, mulDiv(radius, 3, 10)), z + 2 * radius),
  ]);
  return [...prop('dome', at, radius), ...solid];
}

/** A desk of screens, with its back on `at`. */
export function desk(at: Point, facing: Compass): Piece[] {
  return place([box('steel', [0, 28], [-48, 48], [0, 32]), prop('console', [0, 0, 32], 96)], at, facing);
}

/** Throws whoever steps on it, so that their feet peak at `apex`. */
export function jumpPad(at: Point, apex: Point): Piece[] {
  return [...prop('pad', at, 44), { kind: 'launch', at, to: apex, yaw: 0, team: NEUTRAL }];
}

/** A gate that faces `facing`. Whoever enters stands on `exit`, looking along `exitYaw`. */
export function teleporter(at: Point, facing: Compass, exit: Point, exitYaw: number): Piece[] {
  const gate = [
    prop('portal', [0, 0, 0], 64),
    box('core', [-10, 10], [-72, -52], [0, 112]),
    box('core', [-10, 10], [52, 72], [0, 112]),
    box('core', [-10, 10], [-52, 52], [108, 132]),
  ];
  return [...place(gate, at, facing), { kind: 'teleport', at, to: exit, yaw: exitYaw, team: NEUTRAL }];
}
