import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from 'puppeteer-core';
import { seconds } from '../../src/sim/math/fixed.ts';
import { FOLDER, lacksMaps } from '../../tests/maps/openarena.ts';
import { launchBrowser, openPage } from '../../tests/support/index.ts';
import { addPlayer, fakePads, holdPad, PAD } from '../../tests/support/pads.ts';
import { chooseMap, pick, waitTicks } from '../../tests/support/page.ts';
import { createRoom, startMatch } from '../../tests/support/players.ts';
import { spread, table } from '../markdown.ts';
import { definePart, inTurn, measureRows } from '../part.ts';
import { serveCheckouts } from '../sites.ts';
import { spreadOf } from '../timing.ts';

/** The median of OpenArena's maps by triangles. */
const MEDIAN_MAP = 'oa_shine';
/** Small, so that a software renderer leaves a core to the page. The main thread's work is the same. */
const WINDOW = { width: 480, height: 270 };
const WARM_UP_TICKS = seconds(15);
const MEASURED_SECONDS = 10;
/** The dearest arena and the cheapest. */
const LEVELS = ['station', 'floes', ...(lacksMaps ? [] : [MEDIAN_MAP])];
const ROWS = Object.fromEntries([
  ...LEVELS.map((level) => [level, { level, views: 1 }] as const),
  ...[2, 4].map((views) => [`station, ${views} views`, { level: 'station', views }] as const),
]);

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

export default definePart({
  title: 'Frames',
  needs: ['chromium'],
  async measure({ checkouts, pick: pickRows, ...options }) {
    const host = await options.host();
    const urls = await serveCheckouts(host, checkouts, lacksMaps ? [] : ['--maps', FOLDER]);
    const browser = await launchBrowser(host);
    // Only this checkout is sure to have a split screen.
    const rows = inTurn(checkouts, pickRows(ROWS)).filter(
      ([, [checkout, { views }]]) => views === 1 || checkout === options.here,
    );
    return measureRows(rows, async ([checkout, { level, views }]) => {
      const page = await openPage(browser, urls[checkout.name], {
        viewport: WINDOW,
        prepare: (blank) => Promise.all([blank.evaluateOnNewDocument(METER), fakePads(blank)]),
      });
      await createRoom(page);
      await pick(page, 'Team size', '4');
      await chooseLevel(page, level);
      for (let pad = 1; pad < views; pad++) await addPlayer(page, pad);
      await startMatch([page], views);
      for (let pad = 1; pad < views; pad++)
        await holdPad(page, pad, { axes: [0, -1, 0.4, 0], down: [PAD.RT] });
      const figures = await measurePlay(page);
      await page.close();
      return figures;
    });
  },
  describe: (figures) => [
    `The real page in Chromium, for ${MEASURED_SECONDS} s, with a scripted player in each view, and bots in the other seats. Drawing is the animation-frame
    callback. All work is the main thread's processor time over the frames drawn, so it adds ticks, recording, sound and style.
    The picture is drawn in software at ${WINDOW.width} by ${WINDOW.height}, on the same cores. Below 60 frames a second each frame carries more
    than one tick. The budgets are 3 ms and 150 draw calls. It has not been measured with a GPU.`,
    table('4v4', figures, {
      'drawing, ms': (row) => spread(row.frameMillis),
      'all work, ms': (row) => row.allWorkMillisPerFrame,
      'draw calls': (row) => spread(row.drawCalls),
      'frames a second': (row) => Math.round(row.frames / MEASURED_SECONDS),
    }),
  ],
});
