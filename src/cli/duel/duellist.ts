import { Button, COMMAND_WORDS, createCommands, FULL_MOVE } from '../../sim/command.ts';
import { createAutopilot, type Match } from '../../sim/match.ts';
import { wrapAngle } from '../../sim/math/angle.ts';
import { seconds, TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import { MAX_SEATS } from '../../sim/seats.ts';
import { Phase } from '../../sim/world.ts';
import { createFrame } from '../../view/frame.ts';
import type { MatchPresenter } from '../../view/match-presenter.ts';
import { toAngle } from '../../view/math/easing.ts';
import { Vec3 } from '../../view/math/vec3.ts';
import { Probe } from '../../view/probe.ts';
import { DEFAULT_VIEW_SETTINGS } from '../../view/settings.ts';
import type { DrawnBody } from '../../view/timeline/drawn-body.ts';
import { DUEL_DISTANCE } from './range.ts';

/** The crosshair is held up to this far to either side of the target's centre. A body is 30 wide. */
const AIM_ERROR = 12;
const DISTANCE_SLACK = 60;
const DODGE_TICKS = [12, 60] as const;
/** Each dodge is one of these, so the target is hit running, in the air and sliding. */
const DODGE_BUTTONS = [0, 0, 0, 0, Button.Jump, Button.Slide];
/** From seeing a target to firing. */
const REACTION_TICKS = [seconds(0.5), seconds(1.1)] as const;
/** How long a beam that is ready is held back. */
const HESITATION_TICKS = [1, seconds(0.6)] as const;

const eye = new Vec3();
const line = new Vec3();

/** A scripted player who knows only what the view draws. They dodge, and fire when the crosshair is on an enemy. */
export class Duellist {
  private readonly autopilot: ReturnType<typeof createAutopilot>;
  private readonly frame = createFrame();
  private readonly probe = new Probe();
  private readonly words = new Int32Array(COMMAND_WORDS * MAX_SEATS);
  private readonly command = createCommands(this.words)[0];
  private readonly dodge = { right: FULL_MOVE, buttons: 0, untilTick: 0 };
  /** Where it first saw its target. It dodges to both sides of there. */
  private readonly post = new Vec3();
  private aimError = 0;
  private target: DrawnBody | undefined;
  private isOnTarget = false;
  private fireTick = 0;

  constructor(
    private readonly view: MatchPresenter,
    private readonly seat: number,
    private readonly random: () => number,
  ) {
    const { level, rules } = view.confirmed;
    this.autopilot = createAutopilot(level, rules, seat, this.between(0, 0x3fff_ffff));
    Object.assign(this.frame, { camera: 'play', seat });
  }

  /** Draws a frame, as the page does after each update, and moves the mouse onto an enemy in it. */
  watch(fraction: number): void {
    const { view, frame } = this;
    frame.fraction = fraction;
    view.placeCamera(frame, DEFAULT_VIEW_SETTINGS, 1 / TICKS_PER_SECOND);
    const target = this.findTarget();
    if (target !== this.target) {
      this.fireTick = Math.max(
        this.fireTick,
        view.timeline.current.game.tick + this.between(...REACTION_TICKS),
      );
      this.post.copy(this.me.position);
    }
    this.target = target;
    this.isOnTarget = false;
    if (!target) return;
    const { lens } = view.director;
    line.copy(target.position).addScaled(lens.right, this.aimError).subtract(lens.position);
    frame.yaw = wrapAngle(toAngle(Math.atan2(line.y, line.x)) - this.me.player.yawOffset);
    frame.pitch = toAngle(Math.atan2(line.z, Math.hypot(line.x, line.y)));
    view.placeCamera(frame, DEFAULT_VIEW_SETTINGS, 0);
    this.isOnTarget = view.crosshair.seat === target.player.seat && !view.crosshair.isBlocked;
  }

  /** Writes the command for `tick`. Returns the seat under the crosshair, if it fires. */
  play(written: Int32Array, predicted: Match, tick: number): number | undefined {
    const { command, target } = this;
    if (target) this.fight(target, tick);
    else this.search(predicted);
    const fires = this.isOnTarget && tick >= this.fireTick;
    if (fires) this.fire(tick);
    this.view.aimer.aim(this.seat, command, tick);
    written.set(this.words.subarray(0, COMMAND_WORDS));
    return fires ? target?.player.seat : undefined;
  }

  private get me(): DrawnBody {
    return this.view.timeline.bodies[this.seat];
  }

  /** An enemy in plain sight: the same one for as long as that lasts. */
  private findTarget(): DrawnBody | undefined {
    const { current, bodies } = this.view.timeline;
    const { phase } = current.game;
    if (!this.me.isAlive || (phase !== Phase.Warmup && phase !== Phase.Play)) return undefined;
    const isSeen = (body: DrawnBody) =>
      body.isAlive &&
      body.player.team !== this.me.player.team &&
      this.probe.reach(current, this.me.findEye(eye), body.position) === 1;
    return this.target && isSeen(this.target) ? this.target : bodies.find(isSeen);
  }

  private fight(target: DrawnBody, tick: number): void {
    const { command, dodge, frame } = this;
    if (tick >= dodge.untilTick) {
      const toPost = line.copy(this.post).subtract(this.me.position).dot(this.view.director.lens.right);
      dodge.right = toPost < 0 ? -FULL_MOVE : FULL_MOVE;
      dodge.buttons = DODGE_BUTTONS[this.between(0, DODGE_BUTTONS.length - 1)];
      dodge.untilTick = tick + this.between(...DODGE_TICKS);
    }
    const excess = target.position.distanceTo(this.me.position) - DUEL_DISTANCE;
    const forward = Math.abs(excess) > DISTANCE_SLACK ? Math.sign(excess) * FULL_MOVE : 0;
    Object.assign(command, {
      forward,
      right: dodge.right,
      buttons: dodge.buttons,
      yaw: frame.yaw,
      pitch: frame.pitch,
    });
  }

  /** With nobody in sight, a bot's logic finds the way. */
  private search(predicted: Match): void {
    const { command, frame } = this;
    this.autopilot(predicted, this.words);
    command.buttons &= Button.Jump | Button.Slide;
    frame.yaw = command.yaw;
    frame.pitch = command.pitch;
  }

  private fire(tick: number): void {
    this.command.buttons |= Button.Beam;
    this.fireTick = tick + this.view.confirmed.rules.beamRefireTicks + this.between(...HESITATION_TICKS);
    this.aimError = AIM_ERROR * (2 * this.random() - 1);
  }

  private between(low: number, high: number): number {
    return low + Math.floor(this.random() * (high - low + 1));
  }
}
