// Gamepads that a test plugs in and presses.
import type { Page } from 'puppeteer-core';
import { pressButton } from './players.ts';

export const PAD = { A: 0, B: 1, RT: 7, Back: 8, Start: 9, Left: 14, Right: 15 };

/** For `prepare`. As in a browser, a page that has just loaded sees no pad. */
export function fakePads(page: Page) {
  return page.evaluateOnNewDocument(() => {
    window.pads = [null, null, null, null];
    navigator.getGamepads = () => window.pads;
  });
}

/** Plugs a pad in, if it is not. Its sticks and buttons stay as they are given. */
export function holdPad(page: Page, index: number, { axes = [0, 0, 0, 0], down = [] as number[] } = {}) {
  const buttons = Array.from({ length: 17 }, (_, button) => ({ pressed: down.includes(button) }));
  const state = { index, id: 'Test pad', mapping: 'standard', axes, buttons };
  // Whoever is given the pad reads it a moment after it is first seen.
  return page.evaluate(async (pad) => {
    window.pads[pad.index] = pad;
    for (const _ of [1, 2]) await new Promise((drawn) => requestAnimationFrame(drawn));
  }, state);
}

export async function tapPad(page: Page, index: number, button: number) {
  await holdPad(page, index, { down: [button] });
  await holdPad(page, index);
}

export function unplugPad(page: Page, index: number) {
  return page.evaluate((at) => void window.pads.splice(at, 1, null), index);
}

export async function addPlayer(page: Page, index: number) {
  await pressButton(page, 'Add a player');
  await page.waitForSelector('dialog[open]');
  await tapPad(page, index, PAD.A);
}
