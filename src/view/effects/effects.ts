import { Container3D } from 'pixi3d/pixi7';
import { hasBody } from '../../sim/body.ts';
import { Thing } from '../../sim/collision/trace.ts';
import { EventKind } from '../../sim/events.ts';
import { TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import { MAX_SEATS, NONE } from '../../sim/seats.ts';
import { Phase } from '../../sim/world.ts';
import type { Figure } from '../bodies/figure.ts';
import { Order } from '../gl/order.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Cue } from '../timeline/cue-queue.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import type { DrawnSnowball } from '../timeline/drawn-snowball.ts';
import type { Timeline } from '../timeline/timeline.ts';
import { showCue } from './bursts.ts';
import { MAX_PARTICLES, Particles } from './particles.ts';
import { COLORS, SPRAYS, TEAM_COLORS } from './sprays.ts';
import { Look, Sprites } from './sprites.ts';
import { ThawRing } from './thaw-ring.ts';

/** Room for every seat's thaw ring and snowballs, and for every mug. */
const STEADY_SPRITES = 560;
const TRAIL_SECONDS = 1 / 60;
/** Wakes and chips come on every few beats of the trail. */
const BEATS_PER_WAKE = 3;
const BEATS_PER_CHIP = 12;
const SNOWBALL_RADIUS = 7;
const TAIL_TICKS = 9;
/** A snowball really leaves from the eye. It is drawn from the blaster, and joins its path in this time. */
const LAUNCH_TICKS = 14;
const SHADOW_FADE_HEIGHT = 700;
const UNTURNED = new Vec3();

const point = new Vec3();
const tail = new Vec3();

/** Shadows, snowballs, thaw rings and particles, in two draw calls. */
export class Effects {
  readonly container = new Container3D();
  readonly particles = new Particles();
  private readonly shadows = new Sprites(MAX_SEATS, Order.Shadows);
  /** Whatever is added before `draw` is drawn with it. */
  readonly sprites = new Sprites(MAX_PARTICLES + STEADY_SPRITES, Order.Sprites);
  private readonly rings = Array.from({ length: MAX_SEATS }, () => new ThawRing());
  private readonly launchOffsets = Array.from({ length: MAX_SEATS }, () => new Vec3());
  private sinceBeatSeconds = 0;
  private beat = 0;

  constructor(private readonly figures: readonly Figure[]) {
    this.container.addChild(this.shadows.part, this.sprites.part);
  }

  play(cue: Cue, bodies: readonly DrawnBody[]): void {
    if (cue.kind === EventKind.RoundEnd) this.celebrate(cue.value, bodies);
    if (cue.confirmed || cue.seat === NONE) return;
    const figure = this.figures[cue.seat];
    showCue(cue, this.particles, figure, bodies[cue.seat].player.team);
    if (cue.kind !== EventKind.Throw) return;
    figure.pose.findMuzzle(this.launchOffsets[cue.seat]).subtract(bodies[cue.seat].findEye(point));
  }

  /** `viewer` sees the thaw rings of their own team only; NONE sees all. */
  draw(timeline: Timeline, viewer: number, seconds: number): void {
    this.sinceBeatSeconds += seconds;
    const isBeat = this.sinceBeatSeconds >= TRAIL_SECONDS * 0.9;
    if (isBeat) {
      this.sinceBeatSeconds = 0;
      this.beat++;
    }
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      const body = timeline.bodies[seat];
      if (!hasBody(body.player)) continue;
      this.drawShadow(body, this.figures[seat]);
      if (seconds > 0) this.leaveTraces(body, this.figures[seat], isBeat);
      const isFriend = viewer === NONE || timeline.bodies[viewer].player.team === body.player.team;
      if (!body.isFrozen || !isFriend || timeline.current.game.phase !== Phase.Play) continue;
      const progress = body.player.thawProgress / timeline.current.rules.thawTicks;
      this.rings[seat].draw(
        this.sprites,
        timeline.current,
        this.figures[seat].feet,
        progress,
        TEAM_COLORS[body.player.team],
        body.isCooling ? COLORS.ice : COLORS.warm,
      );
    }
    this.particles.draw(this.sprites, seconds);
    for (const snowball of timeline.snowballs)
      if (snowball.isFlying)
        this.drawSnowball(snowball, timeline.bodies[snowball.ball.owner].player.team, isBeat);
    this.shadows.flush();
    this.sprites.flush();
  }

  destroy(): void {
    this.container.destroy(true);
  }

  private celebrate(team: number, bodies: readonly DrawnBody[]): void {
    for (const { player, position, isAlive } of bodies) {
      if (!isAlive || player.team !== team) continue;
      this.particles.emit(SPRAYS.confetti, position, TEAM_COLORS[team]);
      this.particles.emit(SPRAYS.glitter, position, COLORS.warm);
    }
  }

  private drawShadow(body: DrawnBody, { feet, footing, gait }: Figure): void {
    const strength = 1 - footing.drop / SHADOW_FADE_HEIGHT;
    if (strength <= 0) return;
    point.set(feet.x, feet.y, feet.z - footing.drop).addScaled(footing.normal, 0.8);
    const radius = body.isFrozen ? 36 : 14 + 10 * strength + 6 * gait.sliding;
    this.shadows.add(
      Look.Blot,
      point,
      footing.normal,
      radius,
      COLORS.shadow,
      strength * (body.isFrozen ? 0.25 : 0.4),
    );
  }

  private leaveTraces(
    { player, position, velocity, isFrozen, isCooling }: DrawnBody,
    figure: Figure,
    isBeat: boolean,
  ): void {
    const { particles, beat } = this;
    if (!isFrozen && figure.gait.hasStepped) particles.emit(SPRAYS.footstep, figure.feet, COLORS.snow);
    if (!isBeat) return;
    const isSkimming =
      (isFrozen || player.sliding) && player.ground !== Thing.Nothing && velocity.length() > 130;
    if (isSkimming && beat % BEATS_PER_WAKE === 0) particles.emit(SPRAYS.wake, figure.feet, COLORS.snow);
    if (beat % BEATS_PER_CHIP !== 0) return;
    if (isFrozen && player.thawProgress > 0 && !isCooling) particles.emit(SPRAYS.chips, position, COLORS.ice);
    if (!isFrozen && player.depth === 3) particles.emit(SPRAYS.bubble, position, COLORS.snow);
  }

  private drawSnowball({ ball, position, flownTicks }: DrawnSnowball, team: number, isBeat: boolean): void {
    point.copy(position);
    point.addScaled(this.launchOffsets[ball.owner], Math.max(0, 1 - flownTicks / LAUNCH_TICKS));
    const color = TEAM_COLORS[team];
    tail.setFixed(ball.velocity).scale(-Math.min(TAIL_TICKS, flownTicks - 1) / TICKS_PER_SECOND);
    if (flownTicks > 1) this.sprites.add(Look.Tail, point, tail, SNOWBALL_RADIUS, color, 0.9);
    this.sprites.add(Look.Glow, point, UNTURNED, SNOWBALL_RADIUS * 2.6, color, 1);
    this.sprites.add(Look.Ball, point, UNTURNED, SNOWBALL_RADIUS, COLORS.snow, 1);
    if (isBeat) this.particles.emit(SPRAYS.trail, point, COLORS.snow);
  }
}
