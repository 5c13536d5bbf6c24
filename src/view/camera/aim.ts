import { findEye, type Player, Status } from '../../sim/body.ts';
import { moverOfThing } from '../../sim/collision/trace.ts';
import {
  ATTACK_BUTTONS,
  Button,
  Call,
  COMMAND_FIELDS,
  COMMAND_WORDS,
  type Command,
  createCommands,
} from '../../sim/command.ts';
import { attackFor, findTagTarget } from '../../sim/game/attacks.ts';
import { canAffect } from '../../sim/game/harm.ts';
import { QUARTER_TURN, wrapAngle } from '../../sim/math/angle.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { Vector } from '../../sim/math/vector.ts';
import { MAX_SEATS, NONE } from '../../sim/seats.ts';
import { step } from '../../sim/step.ts';
import type { World } from '../../sim/world.ts';
import { toAngle, toRadians } from '../math/easing.ts';
import { Vec3 } from '../math/vec3.ts';
import type { CueQueue } from '../timeline/cue-queue.ts';
import { copyWorld, type Timeline } from '../timeline/timeline.ts';
import { Crosshair } from './crosshair.ts';
import { Lens } from './lens.ts';
import type { ShoulderCamera } from './shoulder.ts';

/** One list of commands, which is twice the longest input delay. */
const REMEMBERED_COMMANDS = MAX_SEATS;

const fixedEye = new Vector();
const eye = new Vec3();
const line = new Vec3();
const ride = new Vec3();

/**
 * Turns "what is under the crosshair" into a command's aim and its hit claim. With input delay the shot leaves
 * from where the player will be some ticks from now, so those ticks are first run on a copy of the world.
 */
export class Aimer {
  private readonly future: World;
  /** The newest tick, with every body moved to where it is drawn. */
  private readonly drawn: World;
  private readonly words = new Int32Array(COMMAND_WORDS * MAX_SEATS);
  private readonly commands = createCommands(this.words);
  /** Only the local player's, by tick. */
  private readonly sent = createCommands();
  private readonly lens = new Lens();
  private readonly crosshair = new Crosshair();

  constructor(
    private readonly timeline: Timeline,
    private readonly camera: ShoulderCamera,
    private readonly cues: CueQueue,
  ) {
    this.future = copyWorld(timeline.current);
    this.drawn = copyWorld(timeline.current);
  }

  /** Fills in the aim and the claim of the command that `seat` will run on `tick`. Call it for every command. */
  aim(seat: number, command: Command, tick: number): void {
    const { timeline, future } = this;
    const present = timeline.current.players[seat];
    command.aimYawOffset = command.aimPitchOffset = command.claimSeat = command.claimDistance = 0;
    const attacks = (command.buttons & ATTACK_BUTTONS) !== 0;
    if ((attacks || command.call === Call.Ping) && present.status === Status.Alive) {
      this.predict(seat, tick);
      const shooter = future.players[seat];
      // A held button fires only now and then. The cooldown counts down once more before the attack.
      const fires = attacks && shooter.attackCooldown <= 1;
      // Beyond a teleporter, the crosshair says nothing about what is ahead.
      if (shooter.warps === present.warps && this.camera.isFollowing(timeline.bodies[seat])) {
        this.aimAtCrosshair(shooter, command);
        if (fires && future.rules.claimReach > 0) this.claim(shooter, command);
      }
      if (fires && tick > timeline.current.game.tick) this.showAtOnce(seat, command);
    }
    copyCommand(command, this.sent[tick % REMEMBERED_COMMANDS]);
  }

  /** Runs `future` up to the start of `shotTick`, which is when an attack leaves the eye. */
  private predict(seat: number, shotTick: number): void {
    const { future, sent } = this;
    future.words.set(this.timeline.current.words);
    for (let tick = Math.max(future.game.tick, shotTick - REMEMBERED_COMMANDS + 1); tick < shotTick; tick++) {
      this.stepFuture(seat, sent[tick % REMEMBERED_COMMANDS]);
    }
  }

  private stepFuture(seat: number, command: Command): void {
    this.words.fill(0);
    copyCommand(command, this.commands[seat]);
    step(this.future, this.commands);
  }

  /** Leaves `line` as the way from the eye to the point aimed at. */
  private aimAtCrosshair(shooter: Player, command: Command): void {
    const { timeline, lens, crosshair } = this;
    const yaw = command.yaw + shooter.yawOffset;
    const pitch = clamp(command.pitch, -QUARTER_TURN, QUARTER_TURN);
    lens.turn(toRadians(yaw), toRadians(pitch));
    this.camera.preview(timeline.current, lens);
    eye.setFixed(findEye(shooter, fixedEye));
    line.copy(crosshair.findTarget(timeline, lens, shooter.seat, eye)).subtract(eye);
    const mover =
      crosshair.seat === NONE ? NONE : moverOfThing(timeline.current.players[crosshair.seat].ground);
    // The point rides along with a body on a mover, or a rising lift would have covered it by then.
    if (mover !== NONE)
      line.add(ride.setFixed(this.future.movers[mover].offset).subtract(timeline.moverOffsets[mover]));
    command.aimYawOffset = wrapAngle(toAngle(Math.atan2(line.y, line.x)) - yaw);
    command.aimPitchOffset = wrapAngle(toAngle(Math.atan2(line.z, Math.hypot(line.x, line.y))) - pitch);
  }

  private claim(shooter: Player, command: Command): void {
    const { current, bodies } = this.timeline;
    const attack = attackFor(current, shooter, command.buttons);
    const isTag = attack === Button.Tag;
    if (!isTag && attack !== Button.Beam) return;
    const seat = isTag ? this.findDrawnTagTarget(shooter, command) : this.crosshair.seat;
    if (seat === NONE || !bodies[seat].isAlive || !canAffect(current, shooter, current.players[seat])) return;
    const distance = isTag ? bodies[seat].position.distanceTo(bodies[shooter.seat].position) : line.length();
    command.claimSeat = seat;
    command.claimDistance = Math.max(1, Math.floor(distance));
  }

  /** Whom a tag would catch if everyone were where they are drawn. */
  private findDrawnTagTarget({ seat, yawOffset }: Player, command: Command): number {
    const { drawn, timeline } = this;
    drawn.words.set(timeline.current.words);
    for (const { player, position } of timeline.bodies) position.toFixed(drawn.players[player.seat].position);
    drawn.players[seat].aimYaw = wrapAngle(command.yaw + yawOffset);
    return findTagTarget(drawn, drawn.players[seat]);
  }

  /** A click answers on the next frame, and not after the input delay. */
  private showAtOnce(seat: number, command: Command): void {
    this.stepFuture(seat, command);
    this.cues.foresee(this.future, seat);
  }
}

function copyCommand(from: Command, to: Command): void {
  for (const { name } of COMMAND_FIELDS) to[name] = from[name];
}
