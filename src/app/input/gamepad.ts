import { activateFocused, adjustFocused, moveFocus } from '../ui/focus.ts';
import type { Action } from './bindings.ts';
import type { InputSink } from './device.ts';
import { EMOTES } from './emotes.tsx';
import { PadAxes } from './pad-axes.ts';

/** The standard mapping's buttons, in order, with what each does in a match. */
const BUTTONS: readonly (readonly [label: string, action?: Action])[] = [
  ['A', 'jump'],
  ['B', 'slide'],
  ['X', 'tag'],
  ['Y', 'firstPerson'],
  ['LB', 'jump'],
  ['RB', 'tag'],
  ['LT', 'snowball'],
  ['RT', 'beam'],
  ['Back', 'scores'],
  ['Start'],
  ['L3', 'slide'],
  ['R3', 'shoulder'],
  ['Up', 'ping'],
  ['Down', 'respawn'],
  ['Left'],
  ['Right'],
];

export const GAMEPAD_LABELS: Partial<Record<Action, string>> = Object.fromEntries(
  [...BUTTONS].reverse().flatMap(([label, action]) => (action ? [[action, label]] : [])),
);

const WHEEL_BUTTONS = ['Left', 'Right'];

const MENU_BUTTONS: Record<string, () => void> = {
  A: activateFocused,
  Up: () => moveFocus(-1),
  Down: () => moveFocus(1),
  Left: () => adjustFocused(-1),
  Right: () => adjustFocused(1),
};

/** Worn sticks rest this far from their centre. */
const DEAD_ZONE = 0.18;
const MENU_TILT = 0.6;
const YAW_DEGREES_PER_MS = 0.24;
const PITCH_DEGREES_PER_MS = 0.15;

/** A stick's tilt, growing from 0 at the edge of the dead zone to 1. A `curve` above 1 makes small tilts finer. */
export function readStick(x = 0, y = 0, curve = 1): [x: number, y: number] {
  const length = Math.hypot(x, y);
  if (!(length > DEAD_ZONE)) return [0, 0];
  const tilt = Math.min(1, (length - DEAD_ZONE) / (1 - DEAD_ZONE)) ** curve;
  return [(x * tilt) / length, (y * tilt) / length];
}

function tiltAsButton([x, y]: readonly number[]): string | undefined {
  if (Math.abs(y) > MENU_TILT) return y < 0 ? 'Up' : 'Down';
  if (Math.abs(x) > MENU_TILT) return x < 0 ? 'Left' : 'Right';
  return undefined;
}

export const keyOf = ({ index, id }: Gamepad): string => `${index} ${id}`;

export function connectedGamepads(): Gamepad[] {
  // Firefox has no gamepads on a plain http page, and an embedding page can forbid them.
  try {
    return document.hidden ? [] : navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

interface Reading {
  key: string;
  buttons: readonly GamepadButton[];
  /** The left stick's two axes, then the right's. */
  sticks: readonly number[];
}

export function isInUse({ buttons, sticks }: Omit<Reading, 'key'>): boolean {
  return buttons.some(({ pressed }) => pressed) || sticks.some((tilt) => Math.abs(tilt) > DEAD_ZONE);
}

export class Gamepads {
  private readonly down = new Set<string>();
  private readonly axes = new Map<string, PadAxes>();
  private chosen: string | undefined;
  private tilted: string | undefined;

  /** It reads only the pads that it `owns`. */
  constructor(
    private readonly controls: InputSink,
    private readonly owns: (key: string) => boolean,
  ) {}

  poll(elapsedMs: number): void {
    const owned = connectedGamepads().filter((each) => this.owns(keyOf(each)));
    const pad = this.choose(owned.map((each) => this.read(each, elapsedMs)));
    for (const [index, [label, action]] of BUTTONS.entries()) {
      const isDown = pad?.buttons[index]?.pressed ?? false;
      if (isDown === this.down.has(label)) continue;
      if (isDown) this.press(label, action);
      else this.release(label);
    }
    if (this.controls.enabled) this.steer(pad?.sticks ?? [], elapsedMs);
    const tilted = pad && tiltAsButton(pad.sticks);
    if (tilted && tilted !== this.tilted && !this.controls.enabled) this.pressInMenu(tilted);
    this.tilted = tilted;
  }

  private read(pad: Gamepad, elapsedMs: number): Reading {
    const { mapping, buttons, axes } = pad;
    const key = keyOf(pad);
    if (mapping === 'standard') return { key, buttons, sticks: axes };
    const known = this.axes.get(key) ?? new PadAxes();
    this.axes.set(key, known);
    return { key, buttons, sticks: known.sticks(axes, elapsedMs) };
  }

  /** The pad in use keeps the game for as long as it is used, and then any other can take it. */
  private choose(pads: Reading[]): Reading | undefined {
    const inUse = pads.filter(isInUse);
    const pad = inUse.find(({ key }) => key === this.chosen) ?? inUse.at(-1);
    this.chosen = pad?.key;
    return pad;
  }

  private press(label: string, action?: Action): void {
    const { controls } = this;
    this.down.add(label);
    controls.use('gamepad');
    controls.onGamepadButton();
    if (label === 'Start' || (label === 'B' && !controls.enabled)) controls.onBack();
    else if (!controls.enabled) this.pressInMenu(label);
    else this.pressInMatch(label, action);
  }

  /** While the D-pad is held to either side, the face buttons are the emotes. */
  private pressInMatch(label: string, usual?: Action): void {
    const { controls } = this;
    if (WHEEL_BUTTONS.includes(label)) controls.emoteWheel.value = null;
    const emote = controls.emoteWheel.value === null && EMOTES.find(([, , button]) => button === label);
    const action = emote ? emote[0] : usual;
    if (action) controls.press(`Gamepad${label}`, action);
  }

  private pressInMenu(label: string): void {
    this.controls.use('gamepad');
    MENU_BUTTONS[label]?.();
  }

  private release(label: string): void {
    this.down.delete(label);
    if (WHEEL_BUTTONS.includes(label)) this.controls.emoteWheel.value = undefined;
    this.controls.release(`Gamepad${label}`);
  }

  private steer(axes: readonly number[], elapsedMs: number): void {
    const [right, back] = readStick(axes[0], axes[1]);
    const [turn, dip] = readStick(axes[2], axes[3], 2);
    if (right || back || turn || dip) this.controls.use('gamepad');
    this.controls.setStick('gamepad', -back, right);
    this.controls.look(turn * YAW_DEGREES_PER_MS * elapsedMs, -dip * PITCH_DEGREES_PER_MS * elapsedMs);
  }
}
