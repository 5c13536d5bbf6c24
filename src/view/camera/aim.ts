import { findEye, Status } from '../../sim/body.ts';
import { ATTACK_BUTTONS, Button, COMMAND_WORDS, type Command, createCommands } from '../../sim/command.ts';
import { QUARTER_TURN, wrapAngle } from '../../sim/math/angle.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { Vector } from '../../sim/math/vector.ts';
import { WORLD_SEATS } from '../../sim/seats.ts';
import { step } from '../../sim/step.ts';
import type { World } from '../../sim/world.ts';
import { toAngle, toRadians } from '../math/easing.ts';
import { Vec3 } from '../math/vec3.ts';
import { copyWorld, type Timeline } from '../timeline/timeline.ts';
import { Crosshair } from './crosshair.ts';
import { Lens } from './lens.ts';
import type { ShoulderCamera } from './shoulder.ts';

/** One list of commands, which is twice the longest input delay. */
const REMEMBERED_COMMANDS = WORLD_SEATS;

const fixedEye = new Vector();
const eye = new Vec3();
const line = new Vec3();

/**
 * Turns "what is under the crosshair" into a command's aim. With input delay the shot leaves from where the
 * player will be some ticks from now, so those ticks are first run on a copy of the world.
 */
export class Aimer {
  private readonly timeline: Timeline;
  private readonly camera: ShoulderCamera;
  private readonly future: World;
  private readonly words = new Int32Array(COMMAND_WORDS * WORLD_SEATS);
  private readonly commands = createCommands(this.words);
  /** Only the local player's, by tick. */
  private readonly sent = createCommands();
  private readonly lens = new Lens();
  private readonly crosshair = new Crosshair();

  constructor(timeline: Timeline, camera: ShoulderCamera) {
    this.timeline = timeline;
    this.camera = camera;
    this.future = copyWorld(timeline.current);
  }

  /** Fills in the aim of the command that `seat` will run on `tick`. Call it for every command. */
  aim(seat: number, command: Command, tick: number): void {
    const { timeline, lens } = this;
    const present = timeline.current.players[seat];
    command.aimYawOffset = command.aimPitchOffset = 0;
    copyMovement(command, this.sent[tick % REMEMBERED_COMMANDS]);
    if (!(command.buttons & ATTACK_BUTTONS) || present.status !== Status.Alive) return;
    if (!this.camera.isFollowing(timeline.bodies[seat])) return;

    const future = this.predict(seat, tick).players[seat];
    // Beyond a teleporter, the crosshair says nothing about what is ahead.
    if (future.warps !== present.warps) return;
    const yaw = command.yaw + present.yawOffset;
    const pitch = clamp(command.pitch, -QUARTER_TURN, QUARTER_TURN);
    lens.turn(toRadians(yaw), toRadians(pitch));
    this.camera.preview(timeline.current, lens);
    eye.setFixed(findEye(future, fixedEye));
    line.copy(this.crosshair.findTarget(timeline, lens, seat, eye)).subtract(eye);
    command.aimYawOffset = wrapAngle(toAngle(Math.atan2(line.y, line.x)) - yaw);
    command.aimPitchOffset = wrapAngle(toAngle(Math.atan2(line.z, Math.hypot(line.x, line.y))) - pitch);
  }

  /** The world as `shotTick` begins, which is when an attack leaves the eye. */
  private predict(seat: number, shotTick: number): World {
    const { future, commands, sent } = this;
    future.words.set(this.timeline.current.words);
    for (let tick = Math.max(future.game.tick, shotTick - REMEMBERED_COMMANDS + 1); tick < shotTick; tick++) {
      this.words.fill(0);
      copyMovement(sent[tick % REMEMBERED_COMMANDS], commands[seat]);
      step(future, commands);
    }
    return future;
  }
}

function copyMovement(from: Command, to: Command): void {
  to.forward = from.forward;
  to.right = from.right;
  to.buttons = from.buttons & (Button.Jump | Button.Slide);
  to.yaw = from.yaw;
  to.pitch = from.pitch;
}
