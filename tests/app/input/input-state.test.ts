import { describe, expect, it } from 'vitest';
import { readStick } from '../../../src/app/input/gamepad.ts';
import { InputState } from '../../../src/app/input/input-state.ts';
import { Button, createCommands } from '../../../src/sim/command.ts';

function take(input) {
  const [command] = createCommands();
  input.takeCommand(command);
  return command;
}

function tap(input, action) {
  input.press('key', action);
  input.release('key');
}

describe('the command for a tick', () => {
  it('has a tap that was shorter than the tick, once', () => {
    const input = new InputState();
    tap(input, 'jump');
    tap(input, 'forward');
    expect([take(input), take(input)].map(({ buttons, forward }) => [buttons, forward])).toEqual([
      [Button.Jump, 127],
      [0, 0],
    ]);
  });

  it('has a held tag for one tick only, and a held beam for all', () => {
    const input = new InputState();
    input.press('KeyE', 'tag');
    input.press('Mouse0', 'beam');
    expect([take(input).buttons, take(input).buttons]).toEqual([Button.Tag | Button.Beam, Button.Beam]);
  });

  it('lets the tag button up between two presses on neighbouring ticks', () => {
    const input = new InputState();
    tap(input, 'tag');
    const first = take(input).buttons;
    tap(input, 'tag');
    expect([first, ...[1, 2, 3].map(() => take(input).buttons)]).toEqual([Button.Tag, 0, Button.Tag, 0]);
  });

  it('keeps an action while either of two devices holds it', () => {
    const input = new InputState();
    input.press('Space', 'jump');
    input.press('GamepadA', 'jump');
    take(input);
    input.release('Space');
    expect(take(input).buttons).toBe(Button.Jump);
  });

  it('is idle once everything is released', () => {
    const input = new InputState();
    input.press('KeyD', 'right');
    input.press('Mouse0', 'beam');
    input.setStick('touch', 1, 0);
    input.releaseAll();
    expect(take(input)).toMatchObject({ forward: 0, right: 0, buttons: 0 });
  });

  it('runs as fast on the diagonal of a stick as on that of the keys', () => {
    const input = new InputState();
    input.setStick('gamepad', Math.SQRT1_2, -Math.SQRT1_2);
    expect(take(input)).toMatchObject({ forward: 127, right: -127 });
  });

  it('does not change with the tremble of a stick', () => {
    const input = new InputState();
    const forwards = [0.49, 0.5, 0.52].map((tilt) => {
      input.setStick('gamepad', tilt, 0);
      return take(input).forward;
    });
    expect(forwards).toEqual([64, 64, 64]);
  });

  it('adds up turns that are each too small to send', () => {
    const input = new InputState();
    for (let count = 0; count < 1000; count++) input.turn(0.001, 0);
    expect(take(input).yaw).toBe(-182);
  });

  it('wraps the heading, and stops the pitch at straight up', () => {
    const input = new InputState();
    input.turn(-270 - 3600, 500);
    expect(take(input)).toMatchObject({ yaw: -16_384, pitch: 16_384 });
  });
});

describe('a stick', () => {
  it('is still inside its dead zone, and when its axes are missing or not numbers', () => {
    for (const axes of [[0.1, -0.1], [], [Number.NaN, 1]]) expect(readStick(...axes)).toEqual([0, 0]);
  });

  it('starts gently at the edge of the dead zone, and never passes full tilt', () => {
    expect(readStick(0.19, 0)[0]).toBeCloseTo(0.012, 3);
    expect(Math.hypot(...readStick(1, 1))).toBeCloseTo(1);
  });
});
