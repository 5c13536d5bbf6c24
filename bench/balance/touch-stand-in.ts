// A stand-in on a phone. It has the same feet and the same old picture, but it can only drag a thumb and press
// buttons: the page's own input, aim help, camera and aimer make its commands.

import { aimOptionsFor } from '../../src/app/input/aim-help.ts';
import { InputState } from '../../src/app/input/input-state.ts';
import { Status } from '../../src/sim/body.ts';
import { Button, type Command, FULL_MOVE } from '../../src/sim/command.ts';
import { degrees, wrapAngle } from '../../src/sim/math/angle.ts';
import { TICKS_PER_SECOND } from '../../src/sim/math/fixed.ts';
import type { Vector } from '../../src/sim/math/vector.ts';
import { createFrame } from '../../src/view/frame.ts';
import { MatchPresenter } from '../../src/view/match-presenter.ts';
import { toAngle, toRadians } from '../../src/view/math/easing.ts';
import { Vec3 } from '../../src/view/math/vec3.ts';
import { DEFAULT_VIEW_SETTINGS } from '../../src/view/settings.ts';
import { AIMS, StandIn } from './stand-in.ts';
import { Thumb } from './thumb.ts';

/** It fires once it believes that it is this near to where it means to aim. */
const SETTLED = degrees(5);
/** Its error drifts, and forgets itself in about this long. */
const ERROR_TICKS = 30;
const ERROR_KEPT = Math.exp(-1 / ERROR_TICKS);
const BUTTONS = [
  ['jump', Button.Jump],
  ['slide', Button.Slide],
  ['beam', Button.Beam],
  ['snowball', Button.Snowball],
  ['tag', Button.Tag],
] as const;

export class TouchStandIn extends StandIn {
  private readonly input = new InputState();
  private readonly view = new MatchPresenter(this.world);
  private readonly frame = { ...createFrame(), camera: 'play' as const, seat: this.me.seat };
  private readonly thumb = new Thumb(this.input, AIMS[this.person.aim].pictureTicks);
  private readonly options = aimOptionsFor('touch', {
    aimHelp: false,
    autoFire: false,
    trackpadAimHelp: false,
    ...this.person.touch,
  });
  private readonly error = { yaw: 0, pitch: 0 };
  private readonly line = new Vec3();
  private goal: { yaw: number; pitch: number } | undefined;
  private wasReady = false;

  override play(command: Command): void {
    const { world, me, view, input, error } = this;
    view.timeline.record(world);
    Object.assign(this.frame, { yaw: input.yaw, pitch: input.pitch });
    view.placeCamera(this.frame, DEFAULT_VIEW_SETTINGS, 1 / TICKS_PER_SECOND);
    input.helpAim(view, this.options, 1000 / TICKS_PER_SECOND);

    const step = AIMS[this.person.aim].errorDegrees * Math.sqrt(1 - ERROR_KEPT ** 2);
    error.yaw = error.yaw * ERROR_KEPT + this.slip(step);
    error.pitch = error.pitch * ERROR_KEPT + this.slip(step);
    this.goal = undefined;
    super.play(command);
    this.wasReady = me.attackCooldown <= 1;
    this.thumb.steer(this.goal ?? command);
    this.press(command);
    input.takeCommand(command);
    view.aimer.aim(me.seat, command, world.game.tick);
  }

  protected override shoot(target: Vector, weapon: number, command: Command): boolean {
    const { line, me, error } = this;
    line.setFixed(target).subtract(this.view.director.lens.position);
    this.goal = {
      yaw: wrapAngle(toAngle(Math.atan2(line.y, line.x)) - me.yawOffset) + error.yaw,
      pitch: toAngle(Math.atan2(line.z, Math.hypot(line.x, line.y))) + error.pitch,
    };
    const isLeftToHelp = this.options.autoFires && weapon === Button.Beam;
    if (!isLeftToHelp && this.thumb.offBy(this.goal) < SETTLED) command.buttons |= weapon;
    return this.wasReady && me.attackCooldown > 1;
  }

  /** The feet chose their way for a view of their own. A live player has no button for a tag, but any attack's becomes one. */
  private press({ forward, right, yaw, buttons }: Command): void {
    const { input } = this;
    const turn = toRadians(input.yaw - yaw);
    const [cos, sin] = [Math.cos(turn) / FULL_MOVE, Math.sin(turn) / FULL_MOVE];
    input.setStick('touch', forward * cos - right * sin, forward * sin + right * cos);
    for (const [action, bit] of BUTTONS) {
      if (buttons & bit)
        input.press(action, action === 'tag' && this.me.status === Status.Alive ? 'snowball' : action);
      else input.release(action);
    }
  }
}
