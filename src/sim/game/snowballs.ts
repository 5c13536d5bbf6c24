import { boxOf, findEye, type Player } from '../body.ts';
import { gapBetween, POINT_BOX } from '../collision/box.ts';
import { canSee, sweep } from '../collision/sweep.ts';
import { seatOfThing, Trace } from '../collision/trace.ts';
import { EventKind } from '../events.ts';
import { Mask } from '../level-data.ts';
import { mulDiv, TICKS_PER_SECOND, UNIT, WHOLE } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { MAX_SEATS } from '../seats.ts';
import { SNOWBALLS_PER_SEAT, type Snowball, type World } from '../world.ts';
import { canAffect, knockBack, strike } from './harm.ts';

const flight = new Trace();
const sight = new Trace();
const target = new Vector();
const push = new Vector();

export function throwSnowball(world: World, thrower: Player, from: Vector, direction: Vector): void {
  const first = thrower.seat * SNOWBALLS_PER_SEAT;
  let ball = world.snowballs[first];
  for (let slot = first + 1; slot < first + SNOWBALLS_PER_SEAT; slot++) {
    if (world.snowballs[slot].ticksLeft < ball.ticksLeft) ball = world.snowballs[slot];
  }
  ball.ticksLeft = world.rules.snowballLifeTicks;
  ball.owner = thrower.seat;
  ball.position.copy(from);
  ball.velocity.clear().addScaled(direction, world.rules.snowballSpeed * UNIT);
  world.events.addAt(EventKind.Throw, thrower);
}

export function removeSnowball(ball: Snowball): void {
  ball.ticksLeft = 0;
  ball.owner = 0;
  ball.position.clear();
  ball.velocity.clear();
}

function splashDamageTo(world: World, centre: Vector, victim: Player): number {
  const radius = world.rules.splashRadius * UNIT;
  const gap = gapBetween(centre, POINT_BOX, victim.position, boxOf(victim));
  if (gap >= radius) return 0;
  const isExposed =
    canSee(world, sight, centre, victim.position) || canSee(world, sight, centre, findEye(victim, target));
  return isExposed ? mulDiv(world.rules.splashDamage, radius - gap, radius) : 0;
}

function burst(world: World, ball: Snowball, impact: Trace): void {
  const thrower = world.players[ball.owner];
  const struck = seatOfThing(impact.thing);
  const event = world.events.add(EventKind.Burst, ball.owner, struck, 0);
  event.position.copy(ball.position);
  event.end.copy(impact.normal);
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const victim = world.players[seat];
    if (!canAffect(world, thrower, victim)) continue;
    const damage =
      seat === struck ? world.rules.snowballDamage : splashDamageTo(world, ball.position, victim);
    if (damage === 0) continue;
    if (seat === struck) push.copy(ball.velocity);
    else push.copy(victim.position).subtract(ball.position).z += world.rules.splashLift * UNIT;
    push.normalize();
    knockBack(world, victim, push, damage);
    strike(
      world,
      thrower,
      victim,
      victim === thrower ? mulDiv(damage, world.rules.selfDamagePercent, 100) : damage,
    );
  }
}

export function flySnowballs(world: World): void {
  for (let slot = 0; slot < world.snowballs.length; slot++) {
    const ball = world.snowballs[slot];
    if (ball.ticksLeft === 0) continue;
    target.copy(ball.velocity).resize(1, TICKS_PER_SECOND).add(ball.position);
    sweep(world, flight, ball.position, target, POINT_BOX, Mask.Shot, ball.owner);
    ball.position.copy(flight.position);
    ball.ticksLeft--;
    if (flight.fraction === WHOLE && ball.ticksLeft > 0) continue;
    burst(world, ball, flight);
    removeSnowball(ball);
  }
}
