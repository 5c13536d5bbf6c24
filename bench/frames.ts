// Main-thread time and draw calls of the real page, in a 4v4 with the player running and shooting.

import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from 'puppeteer-core';
import { ARENA_NAMES } from '../src/level/arenas/index.ts';
import { seconds } from '../src/sim/math/fixed.ts';
import { type Host, launchBrowser, openPage, serveGame } from '../tests/support/index.ts';
import { chooseMap, pick, waitTicks } from '../tests/support/page.ts';
import { createRoom, startMatch } from '../tests/support/players.ts';
import { spreadOf } from './timing.ts';

/** The median of OpenArena's maps by triangles. */
const MEDIAN_MAP = 'oa_shine';
/** Small, so that a software renderer leaves a core to the page. The main thread's work is the same. */
const WINDOW = { width: 480, height: 270 };
const WARM_UP_TICKS = seconds(15);
const MEASURED_SECONDS = 20;

/** Text, because it runs in the page and must not be touched by the TypeScript loader. */
const METER = `{
  const request = requestAnimationFrame;
  let drawCalls = 0;
  window.meter = [];
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      drawCalls++;
      draw.apply(this, args);
    };
  }
  window.requestAnimationFrame = (callback) => request((time) => {
    const start = performance.now();
    drawCalls = 0;
    callback(time);
    if (drawCalls > 0) meter.push({ millis: performance.now() - start, drawCalls });
  });
}`;

async function chooseLevel(page: Page, name: string): Promise<void> {
  if (name !== MEDIAN_MAP) {
    await page.$eval(`.arenas label.${name}`, (card) => card.click());
    return;
  }
  await chooseMap(page, name);
}

/** Finding a control by its name starts the accessibility tree, which only a screen reader's user pays for. */
async function stopAccessibility(page: Page): Promise<void> {
  const puppeteers = (page as Page & { _client(): CDPSession })._client();
  await puppeteers.send('Accessibility.enable');
  await puppeteers.send('Accessibility.disable');
}

async function measurePlay(page: Page) {
  await stopAccessibility(page);
  const session = await page.createCDPSession();
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busySeconds = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')
      ?.value ?? Number.NaN;
  await page.mouse.click(WINDOW.width / 2, WINDOW.height / 2);
  await page.mouse.down();
  await page.keyboard.down('KeyW');
  await waitTicks(page, WARM_UP_TICKS);
  await page.evaluate('meter.length = 0');
  const busyBefore = await busySeconds();
  for (let second = 0; second < MEASURED_SECONDS; second++) {
    await page.mouse.move((second % 4) * (WINDOW.width / 4), WINDOW.height / 2, { steps: 4 });
    await sleep(1000);
  }
  const busy = (await busySeconds()) - busyBefore;
  const frames = (await page.evaluate('meter')) as { millis: number; drawCalls: number }[];
  return {
    frameMillis: spreadOf(frames.map(({ millis }) => millis)),
    allWorkMillisPerFrame: (1000 * busy) / frames.length,
    drawCalls: spreadOf(frames.map(({ drawCalls }) => drawCalls)),
    frames: frames.length,
  };
}

export type FrameFigures = Awaited<ReturnType<typeof measurePlay>>;

export async function measureFrames(
  host: Host,
  mapFolder: string | undefined,
): Promise<Record<string, FrameFigures>> {
  const { url } = await serveGame(host, { flags: mapFolder ? ['--maps', mapFolder] : [] });
  const browser = await launchBrowser(host);
  const figures: Record<string, FrameFigures> = {};
  for (const name of mapFolder ? [...ARENA_NAMES, MEDIAN_MAP] : ARENA_NAMES) {
    const page = await openPage(browser, url, {
      viewport: WINDOW,
      prepare: (blank) => blank.evaluateOnNewDocument(METER),
    });
    await createRoom(page);
    await pick(page, 'Team size', '4');
    await chooseLevel(page, name);
    await startMatch([page]);
    figures[name] = await measurePlay(page);
    await page.close();
  }
  await browser.close();
  return figures;
}
