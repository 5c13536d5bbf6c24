// Doors, platforms and the like. A mover takes its riders and whoever is in its way along with it,
// or, if one of them cannot go, does not move at all.

import { boxOf, hasBody, isInTheWay, type Player, Status } from '../body.ts';
import { angleOfMover, Rotation, swingShare } from '../collision/rotation.ts';
import { sweepLevel, touchesMover } from '../collision/sweep.ts';
import { moverOfThing, seatOfThing } from '../collision/trace.ts';
import { isInSolid } from '../invariants.ts';
import { Mask, type Mover } from '../level-data.ts';
import { mulDiv, type Ticks, units, WHOLE } from '../math/fixed.ts';
import { type Point, Vector } from '../math/vector.ts';
import { MAX_SEATS, NONE } from '../seats.ts';
import type { MoverState, World } from '../world.ts';
import { Harm, hurt } from './harm.ts';
import { moveToSpawnPoint } from './spawn.ts';

const FOR_GOOD = -1;

/** A body stays upright as it is swung round, so a corner of it may dip into the mover. These lead out. */
const WAYS_OUT: readonly Point[] = [0.25, 1, 3, 8].map(units).flatMap((by): Point[] => [
  [0, 0, by],
  [by, 0, 0],
  [-by, 0, 0],
  [0, by, 0],
  [0, -by, 0],
  [0, 0, -by],
  [by, by, 0],
  [-by, by, 0],
  [by, -by, 0],
  [-by, -by, 0],
]);

/** How far the mover's offset goes on this tick. */
const travel = new Vector();
/** How far each seat's body was taken along. */
const shifts = Array.from({ length: MAX_SEATS }, () => new Vector());
const poseBefore = new Rotation();
const poseAfter = new Rotation();
const swung = new Vector();
const tried = new Vector();

function setBetween(offset: Vector, from: Point, to: Point, part: number, whole: number): void {
  offset.set(
    from[0] + mulDiv(to[0] - from[0], part, whole),
    from[1] + mulDiv(to[1] - from[1], part, whole),
    from[2] + mulDiv(to[2] - from[2], part, whole),
  );
}

function findOffset(offset: Vector, { motion, stops }: Mover, progress: Ticks): void {
  if (motion === 'bob') {
    setBetween(offset, stops[0].offset, stops[1].offset, swingShare(progress, stops[0].ticks), WHOLE);
    return;
  }
  let stop = 0;
  let ticks = progress;
  while (ticks > stops[stop].ticks) ticks -= stops[stop++].ticks;
  setBetween(offset, stops[stop].offset, stops[(stop + 1) % stops.length].offset, ticks, stops[stop].ticks);
}

function waitsToBeOpened({ motion }: Mover): boolean {
  return motion === 'shuttle' || motion === 'lift';
}

function nextProgress(mover: Mover, { progress, openTicks }: MoverState): Ticks {
  const { motion, stops } = mover;
  if (waitsToBeOpened(mover))
    return openTicks === 0 ? Math.max(0, progress - 1) : Math.min(stops[0].ticks, progress + 1);
  if (motion === 'bob') return (progress + 1) % (2 * stops[0].ticks);
  let lap = 0;
  for (let stop = 0; stop < stops.length; stop++) lap += stops[stop].ticks;
  return (progress + 1) % lap;
}

function holdOpen(world: World, index: number): void {
  const { stops, waitTicks } = world.level.data.movers[index];
  const state = world.movers[index];
  state.openTicks = waitTicks === FOR_GOOD ? FOR_GOOD : stops[0].ticks - state.progress + waitTicks + 1;
}

export function openMover(world: World, index: number): void {
  // Otherwise someone waiting under a raised lift would hold it up for ever.
  const isBusyLift = world.level.data.movers[index].motion === 'lift' && world.movers[index].progress > 0;
  if (!isBusyLift) holdOpen(world, index);
}

function hasLiveRider(world: World, mover: number): boolean {
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const player = world.players[seat];
    if (player.status === Status.Alive && moverOfThing(player.ground) === mover) return true;
  }
  return false;
}

function isMovedBy(world: World, body: Player, mover: number): boolean {
  if (moverOfThing(body.ground) === mover) return true;
  return touchesMover(world, world.traces[body.seat], body.position, boxOf(body), mover);
}

function isWayClear(world: World, body: Player, to: Vector, mover: number): boolean {
  const trace = world.traces[body.seat];
  if (touchesMover(world, trace, to, boxOf(body), mover)) return false;
  sweepLevel(world.level, trace, body.position, to, boxOf(body), Mask.Walls);
  return trace.fraction === WHOLE;
}

/** Sets `shift` to how far a mover that turns takes a body: not at all, if that leads into a wall. */
function findSwing(shift: Vector, world: World, body: Player, mover: number): Vector {
  const { offset } = world.movers[mover];
  poseAfter.apply(poseBefore.undo(swung.copy(body.position).add(travel).subtract(offset))).add(offset);
  tried.copy(swung);
  for (let way = 0; !isWayClear(world, body, tried, mover); way++) {
    if (way === WAYS_OUT.length) return shift.clear();
    tried.setPoint(WAYS_OUT[way]).add(swung);
  }
  return shift.copy(tried).subtract(body.position);
}

/** Shifts a body and all that it bears or bumps into. Takes and returns the seats shifted so far, as bits. */
function carry(world: World, body: Player, shift: Vector, carried: number): number {
  let seats = carried | (1 << body.seat);
  body.position.add(shifts[body.seat].copy(shift));
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const other = world.players[seat];
    if (seats & (1 << seat) || !hasBody(other)) continue;
    const goesAlong =
      seatOfThing(other.ground) === body.seat || isInTheWay(other, body.position, boxOf(body));
    if (goesAlong) seats = carry(world, other, shift, seats);
  }
  return seats;
}

/** Returns the seat of a body that can neither go along nor stay, having put everyone back; or NONE. */
function carryBodies(world: World, mover: number): number {
  const { players } = world;
  let carried = 0;
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const body = players[seat];
    if (carried & (1 << seat) || !hasBody(body) || !isMovedBy(world, body, mover)) continue;
    const shift = world.level.data.movers[mover].turn ? findSwing(shifts[seat], world, body, mover) : travel;
    carried = carry(world, body, shift, carried);
  }
  for (let seat = 0; seat < MAX_SEATS && carried !== 0; seat++) {
    if (!(carried & (1 << seat)) || !isInSolid(world, players[seat])) continue;
    // A rider who is scraped off by a wall simply stays behind.
    players[seat].position.subtract(shifts[seat]);
    carried &= ~(1 << seat);
    if (!isInSolid(world, players[seat])) continue;
    for (let other = 0; other < MAX_SEATS; other++)
      if (carried & (1 << other)) players[other].position.subtract(shifts[other]);
    return seat;
  }
  return NONE;
}

function damageBlocker(world: World, index: number, body: Player): void {
  const mover = world.level.data.movers[index];
  const state = world.movers[index];
  hurt(world, body, Harm.Crushing, mover.damage);
  if (!waitsToBeOpened(mover) || mover.crushes) {
    // Ice cannot be destroyed, and would jam it for good.
    if (body.status === Status.Frozen) moveToSpawnPoint(world, body);
  } else if (state.openTicks === 0) {
    holdOpen(world, index);
  } else {
    state.openTicks = 0;
  }
}

export function moveMovers(world: World): void {
  for (let index = 0; index < world.movers.length; index++) {
    const mover = world.level.data.movers[index];
    const state = world.movers[index];
    if (mover.motion === 'lift' && state.openTicks > 0 && hasLiveRider(world, index)) holdOpen(world, index);
    if (state.openTicks > 0) state.openTicks--;
    const progress = nextProgress(mover, state);
    const before = state.progress;
    if (progress === before) continue;
    if (mover.turn) {
      poseBefore.set(mover.turn, angleOfMover(mover, before));
      poseAfter.set(mover.turn, angleOfMover(mover, progress));
    }
    findOffset(travel, mover, progress);
    state.offset.add(travel.subtract(state.offset));
    state.progress = progress;
    const blocker = carryBodies(world, index);
    if (blocker === NONE) continue;
    state.progress = before;
    state.offset.subtract(travel);
    damageBlocker(world, index, world.players[blocker]);
  }
}

export function resetMovers(world: World): void {
  for (let index = 0; index < world.movers.length; index++) {
    const state = world.movers[index];
    state.progress = 0;
    state.openTicks = 0;
    findOffset(state.offset, world.level.data.movers[index], 0);
  }
}
