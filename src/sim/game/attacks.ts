import { boxOf, findEye, type Player, Status } from '../body.ts';
import { gapBetween, POINT_BOX } from '../collision/box.ts';
import { canSee, sweep } from '../collision/sweep.ts';
import { seatOfThing, Trace } from '../collision/trace.ts';
import { ATTACK_BUTTONS, Button, type Command } from '../command.ts';
import { EventKind } from '../events.ts';
import { Mask } from '../level-data.ts';
import { angleOf, HALF_TURN, wrapAngle } from '../math/angle.ts';
import { mulDiv, UNIT } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { isUnarmed } from '../modes/index.ts';
import { MAX_SEATS, NONE } from '../seats.ts';
import type { World } from '../world.ts';
import { findClaimed, holdsForBeam, holdsForTag } from './claims.ts';
import { canAffect, knockBack, LETHAL, strike } from './harm.ts';
import { throwSnowball } from './snowballs.ts';

const trace = new Trace();
const eye = new Vector();
const aim = new Vector();
const end = new Vector();

/** The seat that a claim makes the swept beam hit, with `end` set to the claimed point; or NONE. */
function findBeamClaim(world: World, shooter: Player, command: Command): number {
  const target = findClaimed(world, shooter, command);
  if (!target || command.claimDistance > world.rules.beamRange) return NONE;
  const distance = command.claimDistance * UNIT;
  if (trace.startSolid || distance > eye.distanceTo(trace.position)) return NONE;
  return holdsForBeam(world, target, end.copy(eye).addScaled(aim, distance)) ? target.seat : NONE;
}

function fireBeam(world: World, shooter: Player, command: Command): void {
  const { beamRange, beamDamage } = world.rules;
  sweep(
    world,
    trace,
    eye,
    end.copy(eye).addScaled(aim, beamRange * UNIT),
    POINT_BOX,
    Mask.Shot,
    shooter.seat,
  );
  const claimed = findBeamClaim(world, shooter, command);
  const seat = claimed === NONE ? seatOfThing(trace.thing) : claimed;
  const event = world.events.add(EventKind.Beam, shooter.seat, seat, 0);
  event.position.copy(eye);
  event.end.copy(claimed === NONE ? trace.position : end);
  if (seat === NONE || !canAffect(world, shooter, world.players[seat])) return;
  knockBack(world, world.players[seat], aim, beamDamage);
  strike(world, shooter, world.players[seat], beamDamage);
}

function isInFront({ rules }: World, tagger: Player, other: Player): boolean {
  const bearing = angleOf(other.position.x - tagger.position.x, other.position.y - tagger.position.y);
  return Math.abs(wrapAngle(bearing - tagger.aimYaw)) <= mulDiv(rules.tagArcDegrees, HALF_TURN, 360);
}

/** Whether a tag from here would freeze outright. */
export function isBehind({ rules }: World, tagger: Player, victim: Player): boolean {
  const bearing = angleOf(victim.position.x - tagger.position.x, victim.position.y - tagger.position.y);
  return Math.abs(wrapAngle(bearing - victim.yaw)) <= mulDiv(rules.tagBehindDegrees, HALF_TURN, 360);
}

/** The nearest player who is within reach, in front and in plain sight, or NONE. */
export function findTagTarget(world: World, tagger: Player): number {
  let nearest = NONE;
  let nearestGap = world.rules.tagReach * UNIT + 1;
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const other = world.players[seat];
    if (other === tagger || other.status !== Status.Alive || !canAffect(world, tagger, other)) continue;
    const gap = gapBetween(tagger.position, boxOf(tagger), other.position, boxOf(other));
    if (gap >= nearestGap || !isInFront(world, tagger, other)) continue;
    if (!canSee(world, trace, findEye(tagger, eye), other.position)) continue;
    nearest = seat;
    nearestGap = gap;
  }
  return nearest;
}

function tag(world: World, tagger: Player, command: Command): void {
  const claimed = findClaimed(world, tagger, command);
  const seat =
    claimed && holdsForTag(world, claimed, tagger, eye) ? claimed.seat : findTagTarget(world, tagger);
  const isOutright = seat !== NONE && isBehind(world, tagger, world.players[seat]);
  world.events.addAt(EventKind.Tag, tagger, seat, isOutright ? 1 : 0);
  if (seat === NONE) return;
  const damage = isOutright ? LETHAL : world.rules.tagDamage;
  if (!isOutright) knockBack(world, world.players[seat], aim, damage);
  strike(world, tagger, world.players[seat], damage);
}

/** The attack that these buttons make, or 0. Where an attack is barred, its button makes the nearest that is not. */
export function attackFor(world: Pick<World, 'rules'>, player: Player, buttons: number): number {
  const { rules } = world;
  if (!(buttons & ATTACK_BUTTONS) || isUnarmed(world, player)) return 0;
  if (buttons & Button.Tag) return Button.Tag;
  if (rules.beamAllowed && (buttons & Button.Beam || !rules.snowballAllowed)) return Button.Beam;
  return rules.snowballAllowed ? Button.Snowball : Button.Tag;
}

/** Attacks leave the eye where the tick begins, before anyone moves. */
export function attack(world: World, player: Player, command: Command): void {
  const { rules } = world;
  const held = player.buttons & (Button.Beam | Button.Snowball);
  const wanted = attackFor(world, player, (player.pressed & Button.Tag) | held);
  const isStaleTag = wanted === Button.Tag && !(player.pressed & ATTACK_BUTTONS);
  if (wanted === 0 || isStaleTag || player.attackCooldown > 0) return;
  player.protectionTicks = 0;
  findEye(player, eye);
  aim.setDirection(player.aimYaw, player.aimPitch);
  if (wanted === Button.Tag) {
    tag(world, player, command);
    player.attackCooldown = rules.tagRefireTicks;
  } else if (wanted === Button.Beam) {
    fireBeam(world, player, command);
    player.attackCooldown = rules.beamRefireTicks;
  } else {
    throwSnowball(world, player, eye, aim);
    player.attackCooldown = rules.snowballRefireTicks;
  }
}
