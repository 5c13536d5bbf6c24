import { countWarp, fullWarmth, type Player, STANDING_BOX, Status } from '../body.ts';
import { isBlocked, sweep } from '../collision/sweep.ts';
import { Trace } from '../collision/trace.ts';
import { EventKind } from '../events.ts';
import { Mask, type Spawn } from '../level-data.ts';
import { FULL_TURN } from '../math/angle.ts';
import { type Fixed, UNIT, units, WHOLE } from '../math/fixed.ts';
import { randomBelow } from '../math/hash.ts';
import { Vector } from '../math/vector.ts';
import { isWalkable } from '../movement/slide.ts';
import { leaveGround } from '../movement/travel.ts';
import { MAX_SEATS, NONE } from '../seats.ts';
import type { World } from '../world.ts';
import { turnView } from './controls.ts';

/** Places around a taken spot are tried in rings, far enough apart that boxes clear on the diagonals. */
const RING_SPACING: Fixed = units(44);
const RINGS = 2;
const PLACES_PER_RING = 8;
const FLOOR_WITHIN: Fixed = units(128);
/** A spawn point's appeal is in map units: its distance from the enemy, plus some luck. */
const LUCK: Fixed = units(500);
/** More than any distance and luck together, so that a team's own points come first. */
const HOME_GROUND: Fixed = units(4000);

const trace = new Trace();
const spot = new Vector();
const beside = new Vector();
const below = new Vector();
const outward = new Vector();
const bestRoom = new Vector();

function isTaken(world: World, body: Player, position: Vector): boolean {
  return isBlocked(world, trace, position, STANDING_BOX, Mask.Movement, body.seat);
}

function isWithinAStep(world: World, from: Vector, to: Vector): boolean {
  sweep(world, trace, from, to, STANDING_BOX, Mask.Walls);
  if (trace.startSolid || trace.fraction < WHOLE) return false;
  sweep(world, trace, to, below.set(to.x, to.y, to.z - FLOOR_WITHIN), STANDING_BOX, Mask.Walls);
  return isWalkable(trace.normal);
}

/** Moves `position` to where a body can stand: there, or close by. Returns false if there is nowhere. */
export function findRoom(world: World, body: Player, position: Vector): boolean {
  if (!isTaken(world, body, position)) return true;
  for (let place = 0; place < RINGS * PLACES_PER_RING; place++) {
    outward.setDirection((place * FULL_TURN) / PLACES_PER_RING, 0);
    beside.copy(position).addScaled(outward, RING_SPACING * (1 + ((place / PLACES_PER_RING) | 0)));
    if (isWithinAStep(world, position, beside) && !isTaken(world, body, beside)) {
      position.copy(beside);
      return true;
    }
  }
  return false;
}

/** Puts a body somewhere else, standing and still. */
export function placeBody(body: Player, position: Vector): void {
  body.position.copy(position);
  body.velocity.clear();
  leaveGround(body);
  body.sliding = 0;
  body.skidTicks = 0;
  body.hopTicks = 0;
  body.depth = 0;
  body.surroundings = 0;
  body.padTouched = 0;
  countWarp(body);
}

function spawnScore(world: World, body: Player, spawn: Spawn): number {
  let nearestEnemy = world.rules.spawnEnemyDistance * UNIT;
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const other = world.players[seat];
    if (other.status !== Status.Alive || other.team === body.team) continue;
    nearestEnemy = Math.min(nearestEnemy, other.position.distanceTo(spot));
  }
  const welcome = spawn.team === NONE ? 1 : spawn.team === body.team ? 2 : 0;
  return welcome * HOME_GROUND + nearestEnemy + randomBelow(world.game, LUCK);
}

/** Returns false, changing nothing, if every spawn point is crowded. */
export function moveToSpawnPoint(world: World, body: Player): boolean {
  const { spawns } = world.level.data;
  let best = NONE;
  let bestAppeal = -1;
  for (let index = 0; index < spawns.length; index++) {
    spot.setPoint(spawns[index].position);
    const appeal = spawnScore(world, body, spawns[index]);
    if (appeal <= bestAppeal) continue;
    // A free point beats standing beside a taken one.
    const crowdedAppeal = isTaken(world, body, spot) ? Math.max(0, appeal - LUCK) : appeal;
    if (crowdedAppeal <= bestAppeal || !findRoom(world, body, spot)) continue;
    best = index;
    bestAppeal = crowdedAppeal;
    bestRoom.copy(spot);
  }
  if (best === NONE) return false;
  placeBody(body, bestRoom);
  turnView(body, spawns[best].yaw);
  return true;
}

export function setStatus(player: Player, status: number): void {
  player.status = status;
  player.statusTicks = 0;
  player.following = NONE;
  player.thawProgress = 0;
  player.cracked = 0;
  player.hazardTicks = 0;
  player.blamed = 0;
  player.blameTicks = 0;
}

/** Makes a player live and warm where their body is. */
export function revive(world: World, player: Player): void {
  setStatus(player, Status.Alive);
  player.warmth = fullWarmth(world.rules, player.seat);
  player.protectionTicks = world.rules.spawnProtectionTicks;
  player.attackCooldown = 0;
  player.ticksWithoutAir = 0;
  player.burnCooldown = 0;
}

/** With no room anywhere the player stays down, and is tried again on the next tick. */
export function spawnPlayer(world: World, player: Player): void {
  if (!moveToSpawnPoint(world, player)) return;
  revive(world, player);
  world.events.addAt(EventKind.Spawn, player);
}
