// @vitest-environment happy-dom
import { beforeEach, expect, it, vi } from 'vitest';
import { Controls } from '../../../src/app/input/controls.ts';
import { freshBrowser, settingsFor } from '../support.ts';

let controls, pads;

beforeEach(() => {
  freshBrowser();
  pads = [];
  vi.stubGlobal('navigator', { getGamepads: () => pads });
  controls = new Controls(document.createElement('div'), settingsFor());
  controls.enabled = true;
});

function plugIn(mapping, axes) {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
  pads.push({ index: pads.length, id: 'pad', mapping, axes, buttons });
  return pads.at(-1);
}

function poll(times = 10) {
  for (let left = times; left > 0; left--) controls.poll(16);
  const { yaw, pitch, forward, right, device } = controls;
  return { yaw: Math.sign(yaw), pitch: Math.sign(pitch), forward, right, device };
}

const AT_REST = { yaw: 0, pitch: 0, forward: 0, right: 0, device: 'keyboard' };

it.each([[[0, 0, -1, 0, 0, -1]], [[0, 0, 0, -1]], [[0, 1, 1, 0]], [[0, 0, 0, 0, 1.29]]])(
  'takes nothing from a pad of unknown layout that rests at %j',
  (axes) => {
    plugIn('', axes);
    expect(poll(200)).toEqual(AT_REST);
  },
);

it('finds the right stick beyond a trigger that reads 0 until it is first touched', () => {
  const pad = plugIn('', [0, 0, 0, 0.01, 0.01, 0]);
  poll();
  pad.axes[2] = -1;
  expect(poll()).toEqual(AT_REST);
  pad.axes = [0, -1, -1, 1, 0, -1];
  expect(poll()).toEqual({ yaw: -1, pitch: 0, forward: 1, right: 0, device: 'gamepad' });
});

it('takes a stick that was held over when it was first seen, once it has come to rest', () => {
  const pad = plugIn('', [0, -1, 0, 0]);
  poll();
  pad.axes[1] = 0;
  poll(70);
  pad.axes[1] = -1;
  expect(poll().forward).toBe(1);
});

it('plays by whichever pad is in use', () => {
  const [first, second] = [plugIn('standard', [0.1, 0, 0, 0]), plugIn('standard', [0, -1, 0, 0])];
  expect(poll().forward).toBe(1);
  second.axes[1] = 0;
  first.buttons[7].pressed = true;
  expect([poll().forward, controls.isHeld('beam')]).toEqual([0, true]);
});

it('reports each press of a button, which is what may wake the sound', () => {
  controls.onGamepadButton = vi.fn();
  plugIn('standard', [0, 0, 0, 0]).buttons[0].pressed = true;
  poll();
  expect(controls.onGamepadButton).toHaveBeenCalledOnce();
});
