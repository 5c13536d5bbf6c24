import { Button, Call, type Command, FULL_MOVE } from '../../sim/command.ts';
import { FULL_TURN, QUARTER_TURN, wrapAngle } from '../../sim/math/angle.ts';
import { clamp, round } from '../../sim/math/fixed.ts';
import type { Frame } from '../../view/frame.ts';
import { AimHelp, type AimOptions, type Sight } from './aim-help.ts';
import type { Action } from './bindings.ts';

const HELD_BUTTONS = [
  ['jump', Button.Jump],
  ['slide', Button.Slide],
] as const;
const HELD_ATTACKS = [
  ['beam', Button.Beam],
  ['snowball', Button.Snowball],
] as const;
/** Sent for one tick a press. Peers never predict these, so holding one would roll them back every tick. */
const ONE_SHOT_BUTTONS = [
  ['tag', Button.Tag],
  ['respawn', Button.Respawn],
] as const;

/** Also sent for one tick. Of several on one tick, the first counts. */
const CALLS = [
  ['ping', Call.Ping],
  ['wave', Call.Wave],
  ['dance', Call.Dance],
  ['laugh', Call.Laugh],
  ['bow', Call.Bow],
] as const;

/** A stick moves in this many steps each way, because every change costs the other peers a rollback. */
const STICK_STEPS = 8;
/** Aim help follows an enemy only for a player who is moving, or has turned this recently. */
const IDLE_MS = 400;

/** What the player is doing, whichever devices say so. It touches no DOM. */
export class InputState {
  /** The live view, in 16-bit turns with a fraction, so that slow mouse movement is not lost. */
  yaw = 0;
  pitch = 0;
  /** What the player wears, as a command holds it. */
  outfit = 0;
  onPress: (action: Action) => void = () => {};
  readonly aimHelp = new AimHelp();

  /** By the key, button or finger that holds it, as two may hold one action. */
  private readonly held = new Map<string, Action>();
  /** Pressed since the last command, so that a tap shorter than a tick still counts. */
  private readonly tapped = new Set<Action>();
  private readonly sticks = { gamepad: { forward: 0, right: 0 }, touch: { forward: 0, right: 0 } };
  private lastButtons = 0;
  private idleMs = IDLE_MS;

  /** From -1 to 1. */
  get forward(): number {
    return this.axis('forward', 'back', this.sticks.gamepad.forward + this.sticks.touch.forward);
  }

  get right(): number {
    return this.axis('right', 'left', this.sticks.gamepad.right + this.sticks.touch.right);
  }

  isHeld(action: Action): boolean {
    for (const held of this.held.values()) if (held === action) return true;
    return false;
  }

  press(source: string, action: Action): void {
    if (this.held.has(source)) return;
    this.held.set(source, action);
    this.tapped.add(action);
    this.onPress(action);
  }

  release(source: string): void {
    this.held.delete(source);
  }

  /** Takes back a press before it goes into a command. */
  cancel(action: Action): void {
    this.tapped.delete(action);
  }

  releaseAll(): void {
    this.aimHelp.clear();
    this.held.clear();
    this.tapped.clear();
    this.setStick('gamepad', 0, 0);
    this.setStick('touch', 0, 0);
  }

  /** A round stick is stretched to the square that keys reach, as speed follows the larger axis. */
  setStick(device: 'gamepad' | 'touch', forward: number, right: number): void {
    const larger = Math.max(Math.abs(forward), Math.abs(right));
    const steps = larger && (STICK_STEPS * Math.min(1, Math.hypot(forward, right))) / larger;
    this.sticks[device].forward = round(forward * steps) / STICK_STEPS;
    this.sticks[device].right = round(right * steps) / STICK_STEPS;
  }

  turn(rightDegrees: number, upDegrees: number): void {
    const { turnShare } = this.aimHelp;
    if (rightDegrees || upDegrees) this.idleMs = 0;
    this.rotate(rightDegrees * turnShare, upDegrees * turnShare);
  }

  /** Call it after each frame is drawn, with this player's picture, or with none while they are not playing. */
  helpAim(sight: Sight | undefined, options: AimOptions, elapsedMs: number): void {
    const { following } = this.aimHelp;
    this.aimHelp.watch(sight, options, elapsedMs);
    if (this.forward || this.right) this.idleMs = 0;
    if (this.idleMs < IDLE_MS) this.rotate(following.right * elapsedMs, following.up * elapsedMs);
    this.idleMs += elapsedMs;
  }

  /** Writes one tick's command, all but the aim, and forgets the taps that went into it. */
  takeCommand(command: Command): void {
    let buttons = 0;
    for (const [action, bit] of HELD_ATTACKS) if (this.isActive(action)) buttons |= bit;
    buttons = this.aimHelp.attack(buttons);
    // A tag needs a fresh press.
    buttons &= ~(this.lastButtons & Button.Tag);
    for (const [action, bit] of HELD_BUTTONS) if (this.isActive(action)) buttons |= bit;
    // The simulation must see a button up before it sees another press, so a quick second one waits a tick.
    const pressed = ONE_SHOT_BUTTONS.filter(([action]) => this.tapped.has(action));
    command.forward = round(this.forward * FULL_MOVE);
    command.right = round(this.right * FULL_MOVE);
    command.yaw = wrapAngle(round(this.yaw));
    command.pitch = round(this.pitch);
    command.call = CALLS.find(([action]) => this.tapped.has(action))?.[1] ?? 0;
    command.outfit = this.outfit;
    this.tapped.clear();
    for (const [action, bit] of pressed) {
      if (this.lastButtons & bit) this.tapped.add(action);
      else buttons |= bit;
    }
    command.buttons = this.lastButtons = buttons;
  }

  /** Writes a free camera's movement, for when no commands are being taken, and forgets the taps likewise. */
  takeFlight(fly: Frame['fly']): void {
    fly.forward = this.forward;
    fly.right = this.right;
    fly.up = Number(this.isHeld('jump')) - Number(this.isHeld('slide'));
    this.tapped.clear();
  }

  private rotate(rightDegrees: number, upDegrees: number): void {
    this.yaw = (this.yaw - (rightDegrees * FULL_TURN) / 360) % FULL_TURN;
    this.pitch = clamp(this.pitch + (upDegrees * FULL_TURN) / 360, -QUARTER_TURN, QUARTER_TURN);
  }

  private isActive(action: Action): boolean {
    return this.tapped.has(action) || this.isHeld(action);
  }

  private axis(positive: Action, negative: Action, stick: number): number {
    return clamp(Number(this.isActive(positive)) - Number(this.isActive(negative)) + stick, -1, 1);
  }
}
