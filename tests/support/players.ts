// Drives the game's page through what a player sees: accessible names, and `window.coldsnap`.
import type { Browser, Page } from 'puppeteer-core';
import { openPage, type PageOptions } from './browser.ts';

/** Animation frames would do, but a hidden page has none. */
const POLLING = { polling: 100 };
const FRAME_INTERVAL_MS = 400;

/** Draws a few frames a second, which leaves the processor to the match. Ticks do not depend on frames. */
function drawRarely(page: Page) {
  return page.evaluateOnNewDocument((intervalMs) => {
    const request = requestAnimationFrame;
    const waiting = new Map();
    let lastId = 0;
    window.requestAnimationFrame = (callback) => {
      waiting.set(++lastId, callback);
      return lastId;
    };
    window.cancelAnimationFrame = (id) => waiting.delete(id);
    const draw = (timeMs) => {
      for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(timeMs);
    };
    setInterval(() => request(draw), intervalMs);
  }, FRAME_INTERVAL_MS);
}

export function openGame(browser: Browser, url: string, options: PageOptions = {}) {
  return openPage(browser, url, {
    ...options,
    prepare: (page) => Promise.all([drawRarely(page), options.prepare?.(page)]),
  });
}

async function skipDrawing(page: Page): Promise<void> {
  await page.evaluateOnNewDocument(() => {
    for (const call of ['drawArrays', 'drawElements', 'drawElementsInstanced', 'generateMipmap']) {
      WebGL2RenderingContext.prototype[call] = () => {};
    }
  });
  // This stills the menus and the match behind the title. Only Chromium can pretend it.
  if (/chrome/i.test(await page.browser().version())) {
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  }
}

/** For tests that need no pixels: the page does its work, but the software renderer is given nothing to do. */
export function openUndrawnGame(browser: Browser, url: string, options: PageOptions = {}) {
  return openGame(browser, url, {
    ...options,
    prepare: (page) => Promise.all([skipDrawing(page), options.prepare?.(page)]),
  });
}

// biome-ignore lint/performance/useDomNodeTextContent: only text that is showing counts.
const visibleText = () => document.body.innerText;

export const statusOf = (page: Page) => page.evaluate(() => window.coldsnap.status());

async function waitUntil(page: Page, expression: string): Promise<void> {
  await page.waitForFunction(expression, POLLING).catch(async () => {
    const [status, text] = [JSON.stringify(await statusOf(page)), await page.evaluate(visibleText)];
    throw new Error(`Never true: ${expression}\nPage: ${text}\nStatus: ${status}`);
  });
}

/** Waits until `condition(status, ...args)` holds. It runs in the page, so it sees only its arguments. */
export async function waitForStatus(page: Page, condition, ...args) {
  await waitUntil(page, `window.coldsnap && (${condition})(coldsnap.status(), ...${JSON.stringify(args)})`);
  return statusOf(page);
}

export function waitForText(page: Page, text: string): Promise<void> {
  return waitUntil(page, `(${visibleText})().includes(${JSON.stringify(text)})`);
}

export async function pressButton(page: Page, name: string): Promise<void> {
  const button = await page.waitForSelector(`::-p-aria([name="${name}"][role="button"])`);
  await button.press('Enter');
}

/** Makes a room, and returns its code. */
export async function createRoom(page: Page): Promise<string> {
  await pressButton(page, 'Create room');
  return (await waitForStatus(page, ({ room }) => room)).room;
}

/** Waits until the page is in a match where so many seats are played by people. */
export function waitForHumans(page: Page, count: number) {
  const holds = ({ confirmedTick, players }, wanted) =>
    confirmedTick > 0 && players.filter(({ bot }) => !bot).length === wanted;
  return waitForStatus(page, holds, count);
}

/** Starts the match from the first page, once all of them are in its lobby. */
export async function startMatch(pages: Page[], people = pages.length): Promise<void> {
  await waitForStatus(pages[0], ({ players }, count) => players.length >= count, people);
  await pressButton(pages[0], 'Start match');
  await Promise.all(pages.map((page) => waitForHumans(page, people)));
}

/** Each page's checksum of one tick that none of them had reached when this was called. */
export async function nextChecksums(pages: Page[], ticksAhead = 60): Promise<number[]> {
  const tick =
    Math.max(...(await Promise.all(pages.map(statusOf))).map((status) => status.tick)) + ticksAhead;
  return Promise.all(
    pages.map(async (page) => {
      await waitForStatus(page, ({ confirmedTick }, wanted) => confirmedTick >= wanted, tick);
      const checksum = await page.evaluate((wanted) => window.coldsnap.checksumAt(wanted), tick);
      if (checksum === null) throw new Error(`No checksum for confirmed tick ${tick}`);
      return checksum;
    }),
  );
}
