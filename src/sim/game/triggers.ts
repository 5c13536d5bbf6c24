import { boxOf, fullWarmth, isInTheWay, type Player, STANDING_BOX, Status } from '../body.ts';
import { isBlocked, nextTrigger } from '../collision/sweep.ts';
import { EventKind } from '../events.ts';
import { Contents, Mask, type Trigger } from '../level-data.ts';
import { type Angle, clamp, type Fixed, mulDiv, rootOfProduct, type Ticks, UNIT } from '../math/fixed.ts';
import { type Point, Vector } from '../math/vector.ts';
import { leaveGround, MAX_SPEED } from '../movement/travel.ts';
import { MAX_SEATS, NONE } from '../seats.ts';
import type { World } from '../world.ts';
import { turnView } from './controls.ts';
import { Harm, hurt, LETHAL } from './harm.ts';
import { openMover } from './movers.ts';
import { findRoom, placeBody } from './spawn.ts';

const exit = new Vector();

function launch(world: World, body: Player, trigger: number): void {
  leaveGround(body);
  if (body.padTouched !== trigger + 1) world.events.addAt(EventKind.Pad, body);
}

/** The speed that covers a distance in the time that gravity takes to stop a climb. */
function speedAcross(world: World, distance: Fixed, climb: Fixed): Fixed {
  const farthest = Math.floor((MAX_SPEED * climb) / world.gravity);
  return mulDiv(clamp(distance, -farthest, farthest), world.gravity, climb);
}

function aimAtApex(world: World, body: Player, from: Point, apex: Point): void {
  const climb = rootOfProduct(2 * world.gravity, Math.max(UNIT, apex[2] - from[2]));
  body.velocity.set(
    speedAcross(world, apex[0] - from[0], climb),
    speedAcross(world, apex[1] - from[1], climb),
    climb,
  );
}

/** Live enemies at the exit are knocked out. Returns false if anything else is there. */
function clearExit(world: World, traveller: Player): boolean {
  if (traveller.status !== Status.Alive) return false;
  if (isBlocked(world, world.traces[traveller.seat], exit, STANDING_BOX, Mask.Walls)) return false;
  let victims = 0;
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const other = world.players[seat];
    if (other === traveller || !isInTheWay(other, exit, STANDING_BOX)) continue;
    if (other.status === Status.Frozen || other.team === traveller.team) return false;
    victims |= 1 << seat;
  }
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    if (victims & (1 << seat)) hurt(world, world.players[seat], Harm.Telefrag, LETHAL);
  }
  return true;
}

function teleport(world: World, body: Player, position: Point, yaw: Angle): void {
  exit.setPoint(position);
  if (!clearExit(world, body) && !findRoom(world, body, exit)) return;
  world.events.addAt(EventKind.Teleport, body).end.copy(exit);
  placeBody(body, exit);
  body.velocity.addScaled(exit.setDirection(yaw, 0), world.rules.teleportExitSpeed * UNIT);
  body.skidTicks = world.rules.teleportSkidTicks;
  if (body.status === Status.Alive) turnView(body, yaw);
}

/** The first touch always hurts, or a fast fall could pass through. Nothing puts off a deadly one. */
function applyHurtTrigger(world: World, body: Player, damage: number, intervalTicks: Ticks): void {
  if (body.hurtTriggerCooldown > 0 && damage < fullWarmth(world.rules, body.seat)) return;
  body.hurtTriggerCooldown = intervalTicks;
  hurt(world, body, Harm.Trigger, damage);
}

/** The bots' scout is of no team. It maps the ways out of both teams' bases, whose traps then spare it. */
function isSetOffBy({ team, action }: Trigger, body: Player): boolean {
  return team === undefined || team === body.team || (body.team === NONE && action.kind !== 'hurt');
}

export function touchTriggers(world: World, body: Player): void {
  const { level } = world;
  const trace = world.traces[body.seat];
  if (body.hurtTriggerCooldown > 0) body.hurtTriggerCooldown--;
  let pad = NONE;
  let trigger = nextTrigger(level, trace, body.position, boxOf(body), NONE);
  for (; trigger !== NONE; trigger = nextTrigger(level, trace, body.position, boxOf(body), trigger)) {
    if (!isSetOffBy(level.data.triggers[trigger], body)) continue;
    const { action } = level.data.triggers[trigger];
    switch (action.kind) {
      case 'pad':
        aimAtApex(world, body, action.from, action.apex);
        pad = trigger;
        break;
      case 'push':
        body.velocity.setPoint(action.velocity);
        pad = trigger;
        break;
      case 'teleport':
        teleport(world, body, action.position, action.yaw);
        return;
      case 'hurt':
        body.surroundings |= Contents.Pit;
        applyHurtTrigger(world, body, action.damage, action.intervalTicks);
        break;
      case 'open':
        for (let at = 0; at < action.movers.length; at++) openMover(world, action.movers[at]);
    }
  }
  if (pad !== NONE) launch(world, body, pad);
  body.padTouched = pad + 1;
}
