// Drives the game's page as a player would: by the names of its controls, and by `window.coldsnap`.

import type { Browser, Page } from 'puppeteer-core';
import { openPage } from './browser.ts';

/** A hidden page has no animation frames, which Puppeteer would otherwise poll by. */
const POLLING = { polling: 50 };

/** Settings for a test's pages. Few pixels leave the processor to the game. */
const QUICK_SETTINGS = { resolutionScale: 0.25, reducedMotion: true };

type OpenOptions = Parameters<typeof openPage>[2] & { name?: string; settings?: object };

/** Opens the game. `settings` are stored first; with `?room=CODE` in the URL it joins that room. */
export function openGame(browser: Browser, url: string, { name, settings, ...options }: OpenOptions = {}) {
  const seeded = { ...QUICK_SETTINGS, ...settings, ...(name && { name }) };
  const prepare = async (page: Page) => {
    await page.evaluateOnNewDocument((values) => {
      if (location.protocol === 'about:' || sessionStorage.seeded) return;
      localStorage['coldsnap.settings'] = JSON.stringify(values);
      sessionStorage.seeded = true;
    }, seeded);
    await options.prepare?.(page);
  };
  return openPage(browser, url, { ...options, prepare });
}

export function status(page: Page) {
  return page.evaluate(() => window.coldsnap.status());
}

/** Waits until `test(status, ...args)` holds in the page, and returns the status. */
export async function waitForStatus(page: Page, test: (status, ...args) => unknown, ...args: unknown[]) {
  const call = `(${test})(window.coldsnap.status(), ...${JSON.stringify(args)})`;
  await page.waitForFunction(`window.coldsnap && ${call}`, POLLING).catch(async (error) => {
    const seen = `${JSON.stringify(await status(page))}\n${await textOf(page)}\n${page.errors?.join('\n')}`;
    throw new Error(`never true: ${test}\n${seen}`, { cause: error });
  });
  return status(page);
}

export function textOf(page: Page) {
  return page.evaluate(() => document.body.innerText);
}

export async function waitForText(page: Page, text: string) {
  await page
    .waitForFunction((wanted) => document.body.innerText.includes(wanted), POLLING, text)
    .catch(async (error) => {
      throw new Error(`never shown: ${text}\n${await textOf(page)}\n${page.errors?.join('\n')}`, {
        cause: error,
      });
    });
}

/** Waits for a control by its accessible name. */
export function control(page: Page, name: string, role = 'button') {
  return page.waitForSelector(`::-p-aria([name=${JSON.stringify(name)}][role="${role}"])`);
}

export async function press(page: Page, name: string, role = 'button') {
  await (await control(page, name, role)).click();
}

/** Replaces the text in a text box, as pasting would. */
export async function fillIn(page: Page, name: string, text: string) {
  const box = await control(page, name, 'textbox');
  await box.focus();
  await box.evaluate((input) => input.select());
  await page.keyboard.sendCharacter(text);
}

/** From the title to the lobby of a new room. Returns its code. */
export async function createRoom(page: Page): Promise<string> {
  await press(page, 'Create room');
  return (await waitForStatus(page, ({ room }) => room)).room;
}

/** From the title into a room, by typing its code. */
export async function joinRoom(page: Page, code: string) {
  await fillIn(page, 'Room code', code);
  await press(page, 'Join');
  await waitForStatus(page, ({ room }) => room);
}

/** Waits until this page's own commands drive its seat. */
export function waitUntilPlaying(page: Page) {
  return waitForStatus(
    page,
    ({ seat, tick, players }) => tick > 0 && players.some((p) => p.seat === seat && !p.bot),
  );
}

/** Starts the match once the guests are listed, and waits until everyone is playing. */
export async function startMatch(creator: Page, ...guests: Page[]) {
  await waitForStatus(creator, ({ players }, count) => players.length > count, guests.length);
  await press(creator, 'Start match');
  await Promise.all([creator, ...guests].map(waitUntilPlaying));
}

export async function startPractice(page: Page) {
  await press(page, 'Practice');
  await waitUntilPlaying(page);
}

/** Waits for this many more confirmed ticks. */
export async function waitTicks(page: Page, ticks: number) {
  const until = (await status(page)).confirmedTick + ticks;
  return waitForStatus(page, ({ confirmedTick }, tick) => confirmedTick >= tick, until);
}

/** Opens the pause menu and presses one of its buttons. */
export async function chooseFromMenu(page: Page, name: string) {
  if (!(await page.$('.pause'))) await page.keyboard.press('Escape');
  await press(page, name);
}

/** Each page's checksums for the newest `count` ticks that they have all confirmed. */
export async function recentChecksums(pages: Page[], count = 60): Promise<number[][]> {
  const last = Math.min(...(await Promise.all(pages.map(status))).map(({ confirmedTick }) => confirmedTick));
  const ticks = Array.from({ length: count }, (_, back) => last - back);
  const lists = await Promise.all(
    pages.map((page) => page.evaluate((all) => all.map(window.coldsnap.checksumAt), ticks)),
  );
  if (lists.flat().includes(null))
    throw new Error(`a page has no checksum for one of the ${count} ticks up to ${last}`);
  return lists;
}
