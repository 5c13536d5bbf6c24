// The one way in which movement, weapons, bots and the camera learn about the world.

import { boxOf, hasBody, PLAYER, SLIDING_BOX, STANDING_BOX } from '../body.ts';
import { Contents, LEVEL_LIMITS, Mask, type Turn } from '../level-data.ts';
import { scale, units, WHOLE } from '../math/fixed.ts';
import type { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import { wordCount } from '../state/shape.ts';
import type { World } from '../world.ts';
import { type Box, POINT_BOX } from './box.ts';
import { BOUNDS_WORDS, Brushes } from './brushes.ts';
import type { CompiledLevel } from './compile.ts';
import { boxBrush } from './convex.ts';
import { Extent } from './extent.ts';
import { angleOfMover, Rotation } from './rotation.ts';
import { Thing, Trace } from './trace.ts';

/** Up to this long, a box's sweep lists the brushes around it, since the next is likely to be near by. */
const SHORT_SWEEP = units(64);

const BODIES = new Brushes(
  [STANDING_BOX, SLIDING_BOX].map((box) =>
    boxBrush([box.minX, box.minY, box.minZ], [box.maxX, box.maxY, box.maxZ], Contents.Body),
  ),
);

const PLAYER_WORDS = wordCount(PLAYER);

const recheck = new Trace();

const rotation = new Rotation();
const passage = new Int32Array(BOUNDS_WORDS);
const turnedBack = new Int32Array(BOUNDS_WORDS);
const passageInModel = new Extent();
const posed = new Brushes([
  {
    ...boxBrush([0, 0, 0], [0, 0, 0]),
    planes: new Array(LEVEL_LIMITS.planesPerBrush + BOUNDS_WORDS).fill({ normal: [0, 0, 0], distance: 0 }),
  },
]);

function clipToLevel(level: CompiledLevel, trace: Trace): void {
  const { near } = trace;
  if (!near.covers(level.tree, trace)) {
    const length = Math.abs(trace.moveX) + Math.abs(trace.moveY) + Math.abs(trace.moveZ);
    if (length > SHORT_SWEEP || trace.box === POINT_BOX) {
      level.tree.clip(trace);
      return;
    }
    near.gather(level.tree, trace);
  }
  level.brushes.clipNearby(trace);
}

/** Boxes stay upright, so each brush near the sweep is turned to meet it. */
function clipToTurned(world: World, trace: Trace, mover: number, turn: Turn): void {
  const { brushes } = world.level.models[mover];
  const { offset, progress } = world.movers[mover];
  rotation.set(turn, angleOfMover(world.level.data.movers[mover], progress));
  trace.extent.writeFrom(offset, passage);
  rotation.enclose(passage, 0, turnedBack, true);
  passageInModel.read(turnedBack);
  for (let brush = 0; brush < brushes.contents.length; brush++) {
    if (!passageInModel.overlaps(brushes.bounds, brush * BOUNDS_WORDS, 0, 0, 0)) continue;
    posed.copyTurned(brushes, brush, rotation);
    posed.clip(trace, 0, Thing.FirstMover + mover, offset.x, offset.y, offset.z);
  }
}

function clipToMover(world: World, trace: Trace, mover: number): void {
  const { brushes, bounds } = world.level.models[mover];
  const { x, y, z } = world.movers[mover].offset;
  if (!trace.extent.overlaps(bounds, 0, x, y, z)) return;
  const { turn } = world.level.data.movers[mover];
  if (turn) {
    clipToTurned(world, trace, mover, turn);
    return;
  }
  for (let brush = 0; brush < brushes.contents.length; brush++) {
    brushes.clip(trace, brush, Thing.FirstMover + mover, x, y, z);
  }
}

function clipToBody(trace: Trace, { x, y, z }: Vector, box: Box, seat: number): void {
  BODIES.clip(trace, box === STANDING_BOX ? 0 : 1, Thing.FirstSeat + seat, x, y, z);
}

function clipToBodies({ players, words }: World, trace: Trace, ignoredSeat: number): void {
  // The standing box holds the sliding one, and most bodies are nowhere near.
  const west = trace.extent.minX - STANDING_BOX.maxX;
  const east = trace.extent.maxX - STANDING_BOX.minX;
  const south = trace.extent.minY - STANDING_BOX.maxY;
  const north = trace.extent.maxY - STANDING_BOX.minY;
  for (let seat = 0, at = players[0].position.at; seat < players.length; seat++, at += PLAYER_WORDS) {
    const x = words[at];
    const y = words[at + 1];
    if (((x - west) | (east - x) | (y - south) | (north - y)) < 0 || seat === ignoredSeat) continue;
    const other = players[seat];
    if (hasBody(other)) clipToBody(trace, other.position, boxOf(other), seat);
  }
}

function findStop(trace: Trace): void {
  const { fraction } = trace;
  if (fraction === WHOLE) {
    trace.position.set(trace.startX + trace.moveX, trace.startY + trace.moveY, trace.startZ + trace.moveZ);
    return;
  }
  trace.position.set(
    trace.startX + scale(trace.moveX, fraction),
    trace.startY + scale(trace.moveY, fraction),
    trace.startZ + scale(trace.moveZ, fraction),
  );
}

/** A box may shave an edge in passing. If something else stopped it just then, it could be inside. */
function mayHaveStoppedInside(trace: Trace): boolean {
  const stoppedMidway = trace.fraction > 0 && trace.fraction < WHOLE;
  return trace.shavedEdge && stoppedMidway && !trace.startSolid && trace.box !== POINT_BOX;
}

function stayAtStart(trace: Trace): void {
  trace.fraction = 0;
  findStop(trace);
}

/** Moves a box from `start` toward `end`, through the level, its movers and, if the mask says so, bodies. */
export function sweep(
  world: World,
  trace: Trace,
  start: Vector,
  end: Vector,
  box: Box,
  mask: number,
  ignoredSeat: number = NONE,
): void {
  trace.begin(start, end, box, mask);
  clipToLevel(world.level, trace);
  for (let mover = 0; mover < world.movers.length; mover++) clipToMover(world, trace, mover);
  if (mask & Contents.Body) clipToBodies(world, trace, ignoredSeat);
  findStop(trace);
  if (mayHaveStoppedInside(trace) && isBlocked(world, recheck, trace.position, box, mask, ignoredSeat)) {
    stayAtStart(trace);
  }
}

/** The same, through only what never moves. */
export function sweepLevel(
  level: CompiledLevel,
  trace: Trace,
  start: Vector,
  end: Vector,
  box: Box,
  mask: number,
): void {
  trace.begin(start, end, box, mask);
  clipToLevel(level, trace);
  findStop(trace);
  if (!mayHaveStoppedInside(trace)) return;
  sweepLevel(level, recheck, trace.position, trace.position, box, mask);
  if (recheck.startSolid) stayAtStart(trace);
}

/** Shortens a finished sweep if it meets a body at this position, such as where one is drawn. */
export function sweepAlsoBody(trace: Trace, position: Vector, box: Box, seat: number): void {
  trace.mask |= Contents.Body;
  clipToBody(trace, position, box, seat);
  findStop(trace);
}

export function isBlocked(
  world: World,
  trace: Trace,
  position: Vector,
  box: Box,
  mask: number,
  ignoredSeat: number = NONE,
): boolean {
  sweep(world, trace, position, position, box, mask, ignoredSeat);
  return trace.startSolid;
}

export function touchesMover(world: World, trace: Trace, position: Vector, box: Box, mover: number): boolean {
  trace.begin(position, position, box, Mask.Walls);
  clipToMover(world, trace, mover);
  return trace.startSolid;
}

export function canSee(world: World, trace: Trace, from: Vector, to: Vector): boolean {
  sweep(world, trace, from, to, POINT_BOX, Mask.Sight);
  return trace.fraction === WHOLE;
}

/** All that fills the level at a point, or as much of it as the mask asks for. */
export function contentsAt(level: CompiledLevel, trace: Trace, point: Vector, mask = ~0): number {
  const { near } = trace;
  if (near.lacks(level.tree, mask, point, POINT_BOX)) return 0;
  trace.begin(point, point, POINT_BOX, mask);
  near.cover(level.tree, trace);
  let found = 0;
  for (let at = 0; at < near.count && near.contents & mask; at++) {
    const contents = level.brushes.contents[near.brushes[at]] & mask;
    if (contents && level.brushes.touches(trace, near.brushes[at])) found |= contents;
  }
  return found;
}

/** The lowest trigger above `after` that a box touches, or NONE. */
export function nextTrigger(
  level: CompiledLevel,
  trace: Trace,
  position: Vector,
  box: Box,
  after: number,
): number {
  const { near } = trace;
  if (near.lacks(level.tree, Contents.Trigger, position, box)) return NONE;
  trace.begin(position, position, box, Contents.Trigger);
  near.cover(level.tree, trace);
  let lowest = NONE;
  for (let at = 0; at < near.count && near.contents & Contents.Trigger; at++) {
    const brush = near.brushes[at];
    if (brush >= level.triggerOfBrush.length) continue;
    const trigger = level.triggerOfBrush[brush];
    const isNext = trigger > after && (lowest === NONE || trigger < lowest);
    if (isNext && level.brushes.touches(trace, brush)) lowest = trigger;
  }
  return lowest;
}
