import { Thing } from '../../sim/collision/trace.ts';
import { Call } from '../../sim/command.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { decay, mix, TAU, toRadians } from '../math/easing.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';

const FULL_SPEED = 320;
/** The ground covered by a step with each foot. */
const STRIDE = 92;
const SPRING_STIFFNESS = 420;
const SPRING_DAMPING = 16;
const SPRING_STEP_SECONDS = 1 / 120;
/** How far the hips turn from the view toward a sideways run, in radians. */
const STRAFE_TWIST = 0.55;

/** The slowly changing numbers that a penguin's pose is made from. */
export class Gait {
  seconds = 0;
  /** In radians: the left foot lands at 0 and the right at pi. */
  stride = 0;
  /** How much of each way of moving shows, from 0 to 1. */
  running = 0;
  flying = 0;
  sliding = 0;
  cheering = 0;
  waving = 0;
  dancing = 0;
  laughing = 0;
  bowing = 0;
  carrying = 0;
  /** Speed ahead and to the left, as shares of a full run. */
  ahead = 0;
  leftward = 0;
  /** Where the body points and where the blaster does, in radians. */
  heading = 0;
  aimYaw = 0;
  aimPitch = 0;
  /** Above 0 squashed, below 0 stretched. */
  squash = 0;
  /** Each is set to 1 by what happened, and dies away. */
  recoil = 0;
  swing = 0;
  flinch = 0;
  /** A foot came down during the last update. */
  hasStepped = false;
  private squashRate = 0;
  private aimYawOffset = 0;
  private aimPitchOffset = 0;

  bounce(rate: number): void {
    this.squashRate += rate;
  }

  /** `seconds` of Infinity goes straight to the pose. */
  update(body: DrawnBody, isCheering: boolean, seconds: number): void {
    const { player, velocity } = body;
    const speed = Math.sqrt(velocity.x ** 2 + velocity.y ** 2);
    const isGrounded = player.ground !== Thing.Nothing;
    const isProne = player.sliding !== 0 || (player.depth >= 2 && !isGrounded && speed > 60);
    const quick = 1 - decay(seconds, 0.045);
    const slow = 1 - decay(seconds, 0.09);
    this.running = mix(this.running, isGrounded && !isProne ? Math.min(1, speed / FULL_SPEED) : 0, quick);
    this.flying = mix(this.flying, isGrounded || player.sliding ? 0 : 1, quick);
    this.sliding = mix(this.sliding, isProne ? 1 : 0, quick);
    const emote = player.emoteTicks > 0 && !isProne ? player.emote : 0;
    this.express(emote, isCheering && !emote, body.isCarrying, seconds);

    const cos = Math.cos(body.yaw) / FULL_SPEED;
    const sin = Math.sin(body.yaw) / FULL_SPEED;
    this.ahead = mix(this.ahead, clamp(velocity.x * cos + velocity.y * sin, -1, 1), slow);
    this.leftward = mix(this.leftward, clamp(velocity.y * cos - velocity.x * sin, -1, 1), slow);
    const twist = this.leftward * clamp(1 + this.ahead * 3, -1, 1) * STRAFE_TWIST;
    const goal = isProne && speed > 60 ? Math.atan2(velocity.y, velocity.x) : body.yaw + twist;
    this.heading += shortWay(goal - this.heading) * quick;
    this.aimYawOffset = mix(this.aimYawOffset, shortWay(toRadians(player.aimYaw - player.yaw)), quick);
    this.aimPitchOffset = mix(this.aimPitchOffset, toRadians(player.aimPitch - player.pitch), quick);
    this.aimYaw = body.yaw + this.aimYawOffset;
    this.aimPitch = body.pitch + this.aimPitchOffset;
    if (Number.isFinite(seconds)) this.advance(speed, seconds);
  }

  /** Eases toward an emote, which is a `Call` or 0. */
  express(emote: number, isCheering: boolean, isCarrying: boolean, seconds: number): void {
    const share = 1 - decay(seconds, 0.07);
    this.cheering = mix(this.cheering, Number(isCheering), share);
    this.carrying = mix(this.carrying, Number(isCarrying), share);
    this.waving = mix(this.waving, Number(emote === Call.Wave), share);
    this.dancing = mix(this.dancing, Number(emote === Call.Dance), share);
    this.laughing = mix(this.laughing, Number(emote === Call.Laugh), share);
    this.bowing = mix(this.bowing, Number(emote === Call.Bow), share);
  }

  private advance(speed: number, seconds: number): void {
    const footBefore = Math.floor(this.stride / Math.PI);
    this.seconds += seconds;
    this.stride += (Math.min(speed, FULL_SPEED * 1.3) * seconds * TAU) / STRIDE;
    this.hasStepped = this.running > 0.4 && Math.floor(this.stride / Math.PI) !== footBefore;
    this.recoil *= decay(seconds, 0.07);
    this.flinch *= decay(seconds, 0.06);
    this.swing = Math.max(0, this.swing - seconds * 3.5);
    for (let left = seconds; left > 0; left -= SPRING_STEP_SECONDS) {
      const step = Math.min(left, SPRING_STEP_SECONDS);
      this.squashRate -= (this.squash * SPRING_STIFFNESS + this.squashRate * SPRING_DAMPING) * step;
      this.squash = clamp(this.squash + this.squashRate * step, -0.25, 0.35);
    }
  }
}

export function shortWay(radians: number): number {
  return radians - Math.round(radians / TAU) * TAU;
}
