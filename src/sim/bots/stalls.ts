// What a bot does about getting nowhere: it breaks out and goes somewhere else, then does so with a jump,
// and at last asks to respawn.

import { STANDING_BOX } from '../body.ts';
import { sweepLevel } from '../collision/sweep.ts';
import { Button } from '../command.ts';
import { Mask } from '../level-data.ts';
import { FULL_TURN } from '../math/angle.ts';
import { seconds, UNIT, units, WHOLE } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import { hasGrip, hasGroundAt, isSwimming } from './footing.ts';
import { between, type Mind } from './mind.ts';
import { loseTheWay } from './route.ts';
import { takeDetour } from './tactics.ts';

/** Getting no further than this in that time, or half as long again on ice or afloat, is a stall. */
const HEADWAY = units(130);
const STALL_TICKS = seconds(1.3);
const ESCAPE = units(100);
const ESCAPE_TICKS = seconds(0.5);
const JUMP_AFTER_TICKS = 6;
/** One way out is tried on each tick, and the last is taken whatever it looks like. */
const ESCAPE_TRIES = 16;
/** With so many in a row, or so long cut off from the level, it asks to respawn. */
const STALLS_TO_GIVE_UP = 4;
const STRANDED_TICKS = seconds(6);

const from = new Vector();
const to = new Vector();

/** Call on each tick that the bot tries to move. */
export function watchForStalls(mind: Mind): void {
  const { memory, me } = mind;
  if (me.position.distanceTo(memory.anchor) > HEADWAY) {
    memory.anchor.copy(me.position);
    memory.anchorTicks = 0;
    memory.stalls = 0;
  }
  if (hasGrip(me) || mind.world.game.tick % 3 !== 0) memory.anchorTicks++;
  if (memory.anchorTicks <= STALL_TICKS) return;
  memory.anchorTicks = 0;
  memory.stalls++;
  memory.escapeTicks = ESCAPE_TICKS + ESCAPE_TRIES;
  takeDetour(mind);
  loseTheWay(mind);
}

/** Sets `push` to the way out, once there is one. Returns the buttons to hold. */
export function breakOut(mind: Mind, push: Vector): number {
  const { memory } = mind;
  if (memory.escapeTicks-- > ESCAPE_TICKS) {
    memory.escapeYaw = between(mind, 0, FULL_TURN - 1);
    if (!isWayOut(mind, push.setDirection(memory.escapeYaw, 0))) {
      push.clear();
      return 0;
    }
    memory.escapeTicks = ESCAPE_TICKS;
  }
  push.setDirection(memory.escapeYaw, 0);
  return memory.stalls > 1 && memory.escapeTicks === ESCAPE_TICKS - JUMP_AFTER_TICKS ? Button.Jump : 0;
}

function isWayOut(mind: Mind, direction: Vector): boolean {
  const { me, seen, world, trace } = mind;
  to.set(seen.obstacleX - me.position.x, seen.obstacleY - me.position.y, 0);
  if (seen.obstacle !== NONE && to.length() < ESCAPE && to.along(direction) > 0) return false;
  from.copy(me.position).z += world.rules.stepHeight * UNIT;
  sweepLevel(world.level, trace, from, to.copy(from).addScaled(direction, ESCAPE), STANDING_BOX, Mask.Walls);
  if (trace.fraction < WHOLE) return false;
  return isSwimming(me) || hasGroundAt(mind, to.copy(me.position).addScaled(direction, ESCAPE));
}

/** The respawn command takes a fresh press. */
export function givesUp({ me, memory, world }: Mind): boolean {
  const isStranded = memory.strandedSince > 0 && world.game.tick - memory.strandedSince > STRANDED_TICKS;
  const isHopeless = isStranded || memory.stalls >= STALLS_TO_GIVE_UP;
  return isHopeless && me.respawnCooldown === 0 && !(me.buttons & Button.Respawn);
}
