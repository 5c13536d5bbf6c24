// @vitest-environment happy-dom
import { beforeEach, expect, it, vi } from 'vitest';
import { parseBindings } from '../../../src/app/input/bindings.ts';
import { Controls } from '../../../src/app/input/controls.ts';
import { TouchLayer } from '../../../src/app/input/touch.tsx';
import { Button, Call, createCommands } from '../../../src/sim/command.ts';
import { HATS, hatOf, SCARVES, scarfOf } from '../../../src/view/outfits.ts';
import { freshBrowser, settingsFor, show } from '../support.ts';

const [A, B, X, Y, UP, LEFT] = [0, 1, 2, 3, 12, 14];
let controls, buttons;

beforeEach(() => {
  freshBrowser();
  buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
  const pad = { index: 0, id: 'pad', mapping: 'standard', axes: [0, 0, 0, 0], buttons };
  vi.stubGlobal('navigator', { getGamepads: () => [pad] });
  controls = new Controls(document.createElement('div'), settingsFor());
  controls.enabled = true;
});

function take() {
  const [command] = createCommands();
  controls.takeCommand(command);
  return command;
}

function hold(button, pressed = true) {
  buttons[button].pressed = pressed;
  controls.poll(16);
}

it.each([
  ['KeyC', Call.Ping],
  ['Digit1', Call.Wave],
  ['Digit4', Call.Bow],
])('sends %s as a call for one tick, however long it is held', (code, call) => {
  dispatchEvent(new KeyboardEvent('keydown', { code }));
  expect([take().call, take().call]).toEqual([call, 0]);
});

it('pings by the D-pad, and emotes by a face button only while the D-pad is held aside', () => {
  hold(UP);
  expect(take().call).toBe(Call.Ping);
  hold(LEFT);
  for (const [button, call] of [
    [Y, Call.Wave],
    [B, Call.Dance],
    [X, Call.Laugh],
    [A, Call.Bow],
  ]) {
    hold(button);
    expect(take()).toMatchObject({ call, buttons: 0 });
    hold(button, false);
  }
  hold(LEFT, false);
  hold(A);
  expect(take()).toMatchObject({ call: 0, buttons: Button.Jump });
});

it.each([
  [3, -4, Call.Ping],
  [5, -40, Call.Wave],
  [22, 0, Call.Dance],
  [0, 40, Call.Bow],
  [-40, 9, Call.Laugh],
])('takes a finger that moves %i right and %i down on Ping as call %i', (clientX, clientY, call) => {
  const layer = show(TouchLayer, { controls, buttons: { ping: 'Ping' } });
  const button = document.querySelector('.touch-button.ping');
  button.setPointerCapture = () => {};
  button.dispatchEvent(new PointerEvent('pointerdown', { clientX: 0, clientY: 0 }));
  button.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY }));
  expect([layer.text(), take().call]).toEqual([expect.stringContaining('Ping'), 0]);
  button.dispatchEvent(new PointerEvent('pointerup'));
  expect([take().call, controls.emoteWheel.value]).toEqual([call, undefined]);
});

it('carries every hat and scarf in six bits, whatever the seat', () => {
  for (const hat of HATS) {
    for (const scarf of SCARVES) {
      controls.settings.change({ hat, scarf });
      const outfit = take().outfit & 63;
      expect([HATS[hatOf(outfit, 5)], SCARVES[scarfOf(outfit, 5)]]).toEqual([hat, scarf]);
    }
  }
});

it("leaves an older player's keys alone where a call has the same default", () => {
  expect(parseBindings({ slide: 'KeyC', beam: 'Digit1' })).toMatchObject({
    slide: 'KeyC',
    beam: 'Digit1',
    ping: 'ShiftLeft',
    wave: 'Mouse0',
  });
});
