import { hasBody, type Player, STANDING_BOX } from '../../sim/body.ts';
import { Thing } from '../../sim/collision/trace.ts';
import { toUnits } from '../../sim/math/fixed.ts';
import type { Rules } from '../../sim/rules.ts';
import { Phase, type World } from '../../sim/world.ts';
import { decay, mix } from '../math/easing.ts';
import { Matrix } from '../math/matrix.ts';
import { Vec3 } from '../math/vec3.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import { CONFORMING, Footing } from './conform.ts';
import { Gait } from './gait.ts';
import { Pose } from './pose.ts';

const FEET = toUnits(STANDING_BOX.minZ);
const HALF_WIDTH = toUnits(STANDING_BOX.maxX);
/** A block that froze in a belly slide is as low as the slide was. */
const LOW_BLOCK_SCALE = 0.74;
/** Brings the hat down to about the top of the box that can be hit. */
const MODEL_SCALE = 0.92;

const forward = new Vec3();
const left = new Vec3();

/** How far a block is toward thawing, by a teammate or by melting, from 0 to 1. */
export function thawShare(player: Player, rules: Rules): number {
  const melted = Math.max(
    player.hazardTicks / rules.hazardMeltTicks,
    (player.statusTicks / rules.meltTicks) ** 8,
  );
  return Math.min(1, Math.max(player.thawProgress / rules.thawTicks, melted));
}

/** Stands one seat's penguin on the ground and poses it. It needs no renderer. */
export class Figure {
  readonly gait = new Gait();
  readonly footing = new Footing();
  readonly pose = new Pose();
  /** Where the feet are drawn, and the tilted axes there. */
  readonly feet = new Vec3();
  readonly root = new Matrix();
  /** The light of the place where it stands. */
  readonly tint = new Vec3(1, 1, 1);
  private sink = 0;
  private body: DrawnBody | undefined;
  private cuts = 0;

  constructor(seat: number) {
    // So that the penguins do not all blink and breathe together.
    this.gait.seconds = 1 + seat * 1.37;
  }

  update(world: World, confirmed: World, body: DrawnBody, frameSeconds: number): void {
    const { player } = body;
    this.gait.hasStepped = false;
    if (!hasBody(player)) return;
    const seconds = body === this.body && body.cuts === this.cuts ? frameSeconds : Number.POSITIVE_INFINITY;
    this.body = body;
    this.cuts = body.cuts;
    this.stand(world, body, seconds);
    if (body.isFrozen) {
      this.face(body.blockYaw);
      if (player.sliding) this.root.scale(1, 1, LOW_BLOCK_SCALE);
      this.gait.flinch *= decay(seconds, 0.06);
      this.pose.freeze(this.root, Math.sin(world.game.tick * 0.9) * 0.07 * thawShare(player, world.rules));
      return;
    }
    const { phase, winner } = confirmed.game;
    this.gait.update(body, phase >= Phase.RoundEnd && winner === player.team, seconds);
    this.face(this.gait.heading);
    this.pose.move(this.root.scale(MODEL_SCALE), this.gait);
  }

  private stand(world: World, body: DrawnBody, seconds: number): void {
    const { feet, footing } = this;
    const { player } = body;
    const kind = body.isFrozen ? CONFORMING.block : player.sliding ? CONFORMING.slider : CONFORMING.runner;
    feet.copy(body.position).z += FEET;
    footing.update(world, feet, kind, seconds);
    // An upright box rests on a slope by one corner, which leaves its middle in the air.
    const { normal } = footing;
    const gap = (HALF_WIDTH * (Math.abs(normal.x) + Math.abs(normal.y))) / normal.z;
    const sink = player.ground === Thing.Nothing ? 0 : Math.max(0, Math.min(footing.drop, gap));
    this.sink = mix(sink, this.sink, decay(seconds, 0.04));
    feet.z -= this.sink;
    footing.drop -= this.sink;
  }

  private face(heading: number): void {
    const { footing } = this;
    footing.findForward(heading, forward);
    this.root.setAxes(this.feet, forward, left.setCross(footing.up, forward), footing.up);
  }
}
