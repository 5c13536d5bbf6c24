// What a bot does about getting nowhere: it breaks out and goes somewhere else, then does so with a jump,
// and at last asks to respawn.

import { Depth } from '../body.ts';
import { Button } from '../command.ts';
import { FULL_TURN } from '../math/angle.ts';
import { seconds, units } from '../math/fixed.ts';
import type { Vector } from '../math/vector.ts';
import { type BotContext, between } from './context.ts';
import { hasFirmFooting, hasRoomToDash } from './footing.ts';
import type { Memory } from './memory.ts';
import { clearRoute } from './route.ts';
import { takeDetour } from './tactics.ts';

/** Getting no further than this in that time, or half as long again on ice or afloat, is a stall. */
const HEADWAY = units(130);
const STALL_TICKS = seconds(1.3);

const ESCAPE_TICKS = seconds(0.5);
const JUMP_AFTER_TICKS = 6;
/** One way out is tried on each tick, and the last is taken whatever it looks like. */
const ESCAPE_TRIES = 16;
/** With so many in a row, or so long cut off from the level, it asks to respawn. */
const STALLS_TO_GIVE_UP = 4;
const STRANDED_TICKS = seconds(6);

/** Call whenever the bot chooses to move. */
export function watchForStalls(context: BotContext): void {
  const { memory, me } = context;
  if (me.position.distanceTo(memory.lastProgress) > HEADWAY) {
    memory.lastProgress.copy(me.position);
    memory.stallTicks = 0;
    memory.stalls = 0;
  }
  if (hasFirmFooting(me) || context.world.game.tick % 3 !== 0) memory.stallTicks += memory.heldTicks;
  if (memory.stallTicks <= STALL_TICKS) return;
  // After a first stall, the second is called sooner. A swimmer needs the whole time just to turn round and get away.
  memory.stallTicks = me.depth >= Depth.Waist ? 0 : STALL_TICKS >> 2;
  memory.stalls++;
  memory.escapeTicks = ESCAPE_TICKS + ESCAPE_TRIES;
  takeDetour(context);
  clearRoute(context);
}

export function isSeekingWayOut(memory: Memory): boolean {
  return memory.escapeTicks > ESCAPE_TICKS;
}

/** Sets `push` to the way out, once there is one. Returns the buttons to hold. */
export function dash(context: BotContext, push: Vector): number {
  const { memory } = context;
  const isSeeking = isSeekingWayOut(memory);
  memory.escapeTicks = Math.max(0, memory.escapeTicks - memory.heldTicks);
  if (isSeeking) {
    memory.escapeYaw = between(context, 0, FULL_TURN - 1);
    if (!hasRoomToDash(context, memory.escapeYaw)) {
      push.clear();
      return 0;
    }
    memory.escapeTicks = ESCAPE_TICKS;
  }
  push.setDirection(memory.escapeYaw, 0);
  const sinceJump = ESCAPE_TICKS - JUMP_AFTER_TICKS - memory.escapeTicks;
  return memory.stalls > 1 && sinceJump >= 0 && sinceJump < memory.heldTicks ? Button.Jump : 0;
}

/** The respawn command takes a fresh press. */
export function wantsRespawn({ me, memory }: BotContext): boolean {
  const isHopeless = memory.strandedTicks > STRANDED_TICKS || memory.stalls >= STALLS_TO_GIVE_UP;
  return isHopeless && me.respawnCooldown === 0 && !(me.buttons & Button.Respawn);
}
