// The real page in Chromium, from a press or a dropped file to the first tick of the match.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'puppeteer-core';
import { dropFromDisk } from '../../tests/support/page.ts';
import { openUndrawnGame, waitForStatus } from '../../tests/support/players.ts';

/** Of what the page does by itself, such as building the arena behind the lobby. */
const SETTLE_MS = 2500;
/** Long enough to take in the first frames, and whatever the page then stores. */
const AFTERMATH_MS = 900;

/**
 * Text, because it runs in the page and must not be touched by the TypeScript loader. It presses buttons and reads the
 * clock there, so that no time is Puppeteer's.
 */
const STOPWATCH = `{
  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' });
  const until = (test) => new Promise((resolve) => {
    const look = () => (test() ? resolve() : setTimeout(look, 4));
    look();
  });
  const buttonNamed = (name) =>
    [...document.querySelectorAll('button')].find((button) => button.textContent.trim().startsWith(name));
  window.stopwatch = {
    until,
    async press(name) {
      await until(() => buttonNamed(name));
      const atMs = performance.now();
      buttonNamed(name).click();
      return atMs;
    },
    async playing(startMs) {
      await until(() => coldsnap.status().tick > 0);
      const millis = performance.now() - startMs;
      await new Promise((resolve) => setTimeout(resolve, ${AFTERMATH_MS}));
      const longest = (some) => Math.max(0, ...some.map(({ duration }) => duration));
      const since = tasks.filter(({ startTime, duration }) => startTime + duration > startMs);
      return { millis, longestTaskMillis: longest(since) };
    },
  };
}`;

export interface Load {
  millis: number;
  /** Chromium reports none under 50 ms, and then this is 0. */
  longestTaskMillis: number;
}

/** As on a first visit: nothing stored, and no script compiled. */
async function openAfresh(browser: Browser, url: string, script = ''): Promise<Page> {
  return openUndrawnGame(browser, url, {
    async prepare(page) {
      const session = await page.createCDPSession();
      await session.send('Storage.clearDataForOrigin', { origin: new URL(url).origin, storageTypes: 'all' });
      await session.send('Network.clearBrowserCache');
      await page.evaluateOnNewDocument(STOPWATCH + script);
    },
  });
}

/** Practice is pressed the moment that it appears, when nothing has been built. */
export async function timePractice(browser: Browser, url: string): Promise<Load> {
  const page = await openAfresh(
    browser,
    url,
    `window.load = stopwatch.press('Practice').then(stopwatch.playing);`,
  );
  const load = await page.evaluate('load');
  await page.close();
  return load as Load;
}

async function timeDrop(page: Page, name: string, path: string): Promise<Load> {
  await page.evaluate(`stopwatch.press('Create room')`);
  await waitForStatus(page, ({ room }) => room);
  await sleep(SETTLE_MS);
  await page.evaluate(`void (window.load = (async () => {
    await new Promise((resolve) => addEventListener('drop', resolve, true));
    const startMs = performance.now();
    await stopwatch.until(() => document.body.textContent.includes('Loaded ${name}'));
    await stopwatch.press('Start match');
    return stopwatch.playing(startMs);
  })())`);
  await dropFromDisk(page, path);
  return (await page.evaluate('load')) as Load;
}

/** The file is dropped on a lobby, and the match started as soon as can be. Then the same, on a second visit. */
export async function timeMap(
  browser: Browser,
  url: string,
  name: string,
  path: string,
): Promise<[Load, Load]> {
  const page = await openAfresh(browser, url);
  const first = await timeDrop(page, name, path);
  await page.goto(url);
  const second = await timeDrop(page, name, path);
  await page.close();
  return [first, second];
}
