import { eyeHeight, type Player, Status } from '../../sim/body.ts';
import { angleOfMover } from '../../sim/collision/rotation.ts';
import { TICKS_PER_SECOND, toUnits } from '../../sim/math/fixed.ts';
import type { Vector } from '../../sim/math/vector.ts';
import { isUnarmed, modeOf } from '../../sim/modes/index.ts';
import { MAX_SEATS } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import { decay, mix, mixAngles, toRadians } from '../math/easing.ts';
import { Vec3 } from '../math/vec3.ts';
import { Correction } from './correction.ts';
import { DrawnBody } from './drawn-body.ts';
import { DrawnSnowball } from './drawn-snowball.ts';
import { StairGlide } from './stairs.ts';

const CROUCH_HALF_LIFE_SECONDS = 0.04;
/** No mover or ghost goes this far in a tick, except by being put somewhere else. */
const LONGEST_TICK_MOVE = 96;
/** Beyond this, a body's glide would look like flying, often through a wall. */
const LONGEST_GLIDE = 160;

const later = new Vec3();

export function copyWorld(world: World): World {
  return world.over(world.words.slice());
}

function placeBetween(place: Vec3, from: Vector, to: Vector, fraction: number): Vec3 {
  place.setFixed(from);
  later.setFixed(to);
  return place.mix(later, place.distanceTo(later) > LONGEST_TICK_MOVE ? 1 : fraction);
}

/** Turns predicted ticks, which a rollback may rewrite, into smooth motion. It keeps copies of the last two. */
export class Timeline {
  readonly previous: World;
  readonly current: World;
  readonly bodies: readonly DrawnBody[];
  readonly snowballs: readonly DrawnSnowball[];
  readonly moverOffsets: readonly Vec3[];
  /** In radians. */
  readonly moverAngles: Float32Array;
  /** The point between `previous` and `current` that was last sampled. */
  fraction = 1;
  private sampledTick = Number.NaN;
  private readonly sampledWarps = new Array<number>(MAX_SEATS).fill(Number.NaN);
  private readonly corrections = Array.from({ length: MAX_SEATS }, () => new Correction(LONGEST_GLIDE));
  private readonly stairs = new StairGlide();

  constructor(world: World) {
    this.previous = copyWorld(world);
    this.current = copyWorld(world);
    this.bodies = this.current.players.map((player) => new DrawnBody(player));
    this.snowballs = world.snowballs.map((_, slot) => new DrawnSnowball(this.previous, this.current, slot));
    this.moverOffsets = world.movers.map(() => new Vec3());
    this.moverAngles = new Float32Array(world.movers.length);
  }

  reset(world: World): void {
    this.previous.words.set(world.words);
    this.current.words.set(world.words);
    this.sampledTick = Number.NaN;
    this.sampledWarps.fill(Number.NaN);
    this.stairs.clear();
    for (const snowball of this.snowballs) snowball.clear();
  }

  /** Takes the tick that `world` has just simulated, for the first time or again. */
  record(world: World): void {
    const { tick } = world.game;
    if (tick !== this.current.game.tick) {
      this.previous.words.set(tick === this.current.game.tick + 1 ? this.current.words : world.words);
    }
    this.current.words.set(world.words);
    this.stairs.record(world);

    const end = tick - this.sampledTick + 1;
    if (end !== 0 && end !== 1) return;
    const weight = end === 1 ? this.fraction : 1 - this.fraction;
    for (let seat = 0; seat < MAX_SEATS; seat++)
      this.corrections[seat].revise(end, world.players[seat], weight);
    for (const snowball of this.snowballs) snowball.revise(end, weight);
  }

  /** Places everything for a frame that comes `seconds` after the last. */
  sample(fraction: number, seconds: number): void {
    const { previous, current, moverOffsets } = this;
    this.fraction = fraction;
    const { tick } = current.game;
    const newTicks = Number.isNaN(this.sampledTick) ? Number.POSITIVE_INFINITY : tick - this.sampledTick;
    this.sampledTick = tick;
    for (const snowball of this.snowballs) snowball.sample(tick, newTicks, fraction, seconds);
    for (let seat = 0; seat < MAX_SEATS; seat++) this.sampleBody(seat, seconds);
    for (let index = 0; index < moverOffsets.length; index++) {
      placeBetween(
        moverOffsets[index],
        previous.movers[index].offset,
        current.movers[index].offset,
        fraction,
      );
      const mover = current.level.data.movers[index];
      const from = angleOfMover(mover, previous.movers[index].progress);
      this.moverAngles[index] = mixAngles(
        from,
        angleOfMover(mover, current.movers[index].progress),
        fraction,
      );
    }
  }

  private sampleBody(seat: number, seconds: number): void {
    const body = this.bodies[seat];
    const correction = this.corrections[seat];
    const to = body.player;
    body.isCarrying = modeOf(this.current.rules).objective?.holder(this.current) === seat;
    body.isUnarmed = isUnarmed(this.current, to);
    const from = this.previous.players[seat].warps === to.warps ? this.previous.players[seat] : to;
    const eyeGoal = toUnits(eyeHeight(to));
    if (to.warps !== this.sampledWarps[seat]) {
      this.sampledWarps[seat] = to.warps;
      body.cuts++;
      body.eyeHeight = eyeGoal;
      body.iceTicks = to.statusTicks;
      correction.clear();
    }
    correction.fade(seconds);
    correction.remember(0, from);
    correction.remember(1, to);

    const { fraction, stairs, sampledTick } = this;
    placeBetween(body.position, from.position, to.position, fraction).add(correction.offset);
    body.position.z += mix(stairs.lagAt(sampledTick - 1, seat), stairs.lagAt(sampledTick, seat), fraction);
    body.velocity.setFixed(to.velocity);
    body.eyeHeight = mix(eyeGoal, body.eyeHeight, decay(seconds, CROUCH_HALF_LIFE_SECONDS));
    if (to.status === Status.Frozen) {
      body.blockYaw = toRadians(to.yaw) + correction.yaw + body.spin;
      // Both ticks are the same one just after a reset, which says nothing.
      body.isCooling =
        from.statusTicks < to.statusTicks && to.thawProgress > 0 && to.thawProgress <= from.thawProgress;
      // A freeze that a rollback dates some ticks back still grows its ice from nothing.
      body.iceTicks = Math.min(to.statusTicks, body.iceTicks + seconds * TICKS_PER_SECOND);
      sampleGhost(body, from.status === Status.Frozen ? from : to, fraction);
    } else {
      body.iceTicks = body.spin = 0;
      body.yaw = mixAngles(from.yaw, to.yaw, fraction) + correction.yaw;
      body.pitch = mixAngles(from.pitch, to.pitch, fraction);
    }
  }
}

function sampleGhost(body: DrawnBody, from: Player, fraction: number): void {
  const to = body.player;
  placeBetween(body.ghostPosition, from.ghostPosition, to.ghostPosition, fraction);
  body.yaw = mixAngles(from.viewYaw, to.viewYaw, fraction);
  body.pitch = mixAngles(from.viewPitch, to.viewPitch, fraction);
}
