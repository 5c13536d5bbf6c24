// Levels arrive in map files and replays. These checks are what keeps all later arithmetic exact.

import {
  type Brush,
  type Facet,
  LEVEL_LIMITS,
  type LevelData,
  type Mover,
  type Terrain,
  type TriggerAction,
  type Turn,
} from '../level-data.ts';
import { FULL_TURN } from '../math/angle.ts';
import { seconds, UNIT, WHOLE } from '../math/fixed.ts';
import type { Point } from '../math/vector.ts';
import { RULE_LIMITS } from '../rules.ts';

const REACH = LEVEL_LIMITS.reach * UNIT;
const MAX_DAMAGE = 1_000_000;
const MAX_TICKS = seconds(3600);
const MAX_ANGLE = 4 * FULL_TURN;
const ALL_FLAGS = 255;

function checkRange(what: string, value: number, lowest: number, highest: number): void {
  if (Number.isInteger(value) && value >= lowest && value <= highest) return;
  throw new RangeError(
    `the level's ${what} must be a whole number from ${lowest} to ${highest}, not ${Number(value)}`,
  );
}

function checkPoint(what: string, point: Point, limit = REACH): void {
  for (let axis = 0; axis < 3; axis++) checkRange(what, point[axis], -limit, limit);
}

function checkFlags({ contents, surface }: Brush | Facet): void {
  checkRange('contents', contents, 0, ALL_FLAGS);
  checkRange('surface flags', surface, 0, ALL_FLAGS);
}

function checkPieces(brushes: Brush[], facets: Facet[]): number {
  for (const brush of brushes) {
    checkPoint('brush corner', brush.min);
    checkPoint('brush corner', brush.max);
    checkFlags(brush);
    checkRange('number of planes in a brush', brush.planes.length, 0, LEVEL_LIMITS.planesPerBrush);
    for (const { normal, distance } of brush.planes) {
      checkPoint('plane normal', normal, WHOLE);
      checkRange('plane distance', distance, -2 * REACH * WHOLE, 2 * REACH * WHOLE);
    }
  }
  for (const facet of facets) {
    for (const corner of facet.corners) checkPoint('curve corner', corner);
    checkFlags(facet);
  }
  return brushes.length + facets.length;
}

function checkTerrain({ origin, cellSize, columns, rows, heights, surfaces }: Terrain): number {
  checkPoint('terrain origin', origin);
  checkRange('terrain cell size', cellSize, UNIT, REACH);
  checkRange('terrain columns', columns, 1, Math.floor((REACH - origin[0]) / cellSize));
  checkRange('terrain rows', rows, 1, Math.floor((REACH - origin[1]) / cellSize));
  checkRange(
    'number of terrain heights',
    heights.length,
    (columns + 1) * (rows + 1),
    (columns + 1) * (rows + 1),
  );
  checkRange('number of terrain surfaces', surfaces.length, columns * rows, columns * rows);
  for (const height of heights) checkRange('terrain height', height, origin[2], REACH);
  for (const surface of surfaces) checkRange('surface flags', surface, 0, ALL_FLAGS);
  return 2 * surfaces.length;
}

function checkTurn({ axis, yaw, from, to, leadTicks }: Turn, brushes: Brush[], facets: Facet[]): void {
  checkRange('axis of a mover', axis, 0, 2);
  for (const angle of [yaw, from, to]) checkRange('mover angle', angle, -MAX_ANGLE, MAX_ANGLE);
  checkRange('mover lead', leadTicks, 0, 2 * MAX_TICKS);
  const corners = [
    ...brushes.flatMap(({ min, max }) => [min, max]),
    ...facets.flatMap(({ corners }) => corners),
  ];
  for (const corner of corners)
    checkPoint('corner of a mover that turns', corner, LEVEL_LIMITS.turningReach * UNIT);
}

function checkMover({ brushes, facets, stops, waitTicks, damage, turn }: Mover): number {
  if (turn) checkTurn(turn, brushes, facets);
  checkRange('number of stops of a mover', stops.length, 2, LEVEL_LIMITS.stopsPerMover);
  for (const { offset, ticks } of stops) {
    checkPoint('mover offset', offset, REACH / 2);
    checkRange('mover travel time', ticks, 1, MAX_TICKS);
  }
  checkRange('mover wait', waitTicks, -1, MAX_TICKS);
  checkRange('mover damage', damage, 0, MAX_DAMAGE);
  return checkPieces(brushes, facets);
}

function checkAction(action: TriggerAction, moverCount: number): void {
  switch (action.kind) {
    case 'pad':
      checkPoint('jump pad', action.from);
      checkPoint('jump pad target', action.apex);
      break;
    case 'push':
      checkPoint('push speed', action.velocity);
      break;
    case 'teleport':
      checkPoint('teleporter exit', action.position);
      checkRange('teleporter yaw', action.yaw, -FULL_TURN, FULL_TURN);
      break;
    case 'hurt':
      checkRange('trigger damage', action.damage, 0, MAX_DAMAGE);
      checkRange('trigger interval', action.intervalTicks, 1, MAX_TICKS);
      break;
    case 'open':
      checkRange('number of movers that a trigger opens', action.movers.length, 0, LEVEL_LIMITS.movers);
      for (const mover of action.movers) checkRange('mover to open', mover, 0, moverCount - 1);
  }
}

/** Throws a RangeError that names the first number or count that is out of bounds. */
export function checkLevel(data: LevelData): void {
  checkRange('number of spawn points', data.spawns.length, 1, LEVEL_LIMITS.spawns);
  checkRange('number of movers', data.movers.length, 0, LEVEL_LIMITS.movers);
  checkRange('number of triggers', data.triggers.length, 0, LEVEL_LIMITS.triggers);
  checkRange('gravity', data.gravity, 0, RULE_LIMITS.gravity[2]);
  for (const { position, yaw, team } of data.spawns) {
    checkPoint('spawn point', position);
    checkRange('spawn yaw', yaw, -FULL_TURN, FULL_TURN);
    checkRange('spawn team', team, -1, 1);
  }
  for (const item of ['cocoa', 'fish', 'gates'] as const) {
    const places = data[item] ?? [];
    checkRange(`number of places for ${item}`, places.length, 0, LEVEL_LIMITS[item]);
    for (const place of places) checkPoint(`place for ${item}`, place);
  }
  let pieces = checkPieces(data.brushes, data.facets);
  for (const terrain of data.terrains) pieces += checkTerrain(terrain);
  for (const mover of data.movers) pieces += checkMover(mover);
  for (const { brushes, action, team = 0 } of data.triggers) {
    checkRange('trigger team', team, 0, 1);
    pieces += checkPieces(brushes, []);
    checkAction(action, data.movers.length);
  }
  checkRange('number of brushes and triangles', pieces, 1, LEVEL_LIMITS.pieces);
}
