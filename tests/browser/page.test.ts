import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ARENA_NAMES } from '../../src/level/arenas/index.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { chooseFromMenu, control, nextFrame, startPractice, waitTicks } from '../support/page.ts';
import { openUndrawnGame, pressButton, statusOf, waitForText } from '../support/players.ts';

/** Keeps in `window.live` how many of each kind of WebGL object have been made and not deleted. */
function countGpuObjects(page) {
  return page.evaluateOnNewDocument(() => {
    const gl = WebGL2RenderingContext.prototype;
    window.live = {};
    for (const kind of ['Buffer', 'Texture', 'Program', 'VertexArray', 'Framebuffer']) {
      window.live[kind] = 0;
      for (const [verb, change] of [
        ['create', 1],
        ['delete', -1],
      ]) {
        const original = gl[verb + kind];
        gl[verb + kind] = function (...args) {
          window.live[kind] += change;
          return original.apply(this, args);
        };
      }
    }
  });
}

async function measure(page) {
  const devtools = await page.createCDPSession();
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
  const { Nodes, JSEventListeners } = await page.metrics();
  const gpu = await page.evaluate(() => window.live);
  return {
    ...gpu,
    nodes: Nodes,
    listeners: JSEventListeners,
    workers: page.workers().length,
    megabytes: (usedSize + backingStorageSize) / 1e6,
  };
}

/** Runs in the page, because each element that Puppeteer finds is kept alive, and would count as a leak. */
async function changeMatch(arenaIndex) {
  const press = (name) =>
    [...document.querySelectorAll('button')].find((button) => button.textContent === name).click();
  const until = async (holds) => {
    while (!holds()) await new Promise((later) => setTimeout(later, 20));
  };
  press('Menu');
  press('Change match');
  await until(() => document.querySelector('.map-picker'));
  document.querySelectorAll('.arenas input')[arenaIndex].click();
  press('Start match');
  await until(() => coldsnap.status().tick > 0);
  await new Promise((drawn) => requestAnimationFrame(drawn));
}

describe.skipIf(lacks('chromium'))('the page', () => {
  let host, game, browser;

  beforeAll(async () => {
    host = await Host.open();
    [game, browser] = await Promise.all([serveGame(host), launchBrowser(host)]);
  });
  afterAll(() => host?.close());

  it('has a name ready, and a status that cannot be replaced, even when its settings are damaged', async () => {
    const prepare = (page) =>
      page.evaluateOnNewDocument(() => localStorage.setItem('coldsnap.settings', '{"name":'));
    const page = await openUndrawnGame(browser, game.url, { prepare });
    expect(await (await control(page, 'Name', 'textbox')).evaluate((box) => box.value)).toMatch(/^\w+ \w+$/);
    await page.evaluate('window.coldsnap.status = 0; window.coldsnap = 0');
    expect(await statusOf(page)).toEqual({
      room: null,
      seat: null,
      tick: null,
      confirmedTick: null,
      rollbacks: 0,
      desyncs: 0,
      players: [],
    });
    expect(await page.evaluate(() => coldsnap.checksumAt(1))).toBeNull();
    expect(page.errors).toEqual([]);
    await page.close();
  });

  it('says so when there is no WebGL', async () => {
    const prepare = (page) =>
      page.evaluateOnNewDocument('HTMLCanvasElement.prototype.getContext = () => null');
    const page = await openUndrawnGame(browser, game.url, { prepare });
    await waitForText(page, 'cannot draw the game');
    await control(page, 'Try again');
    await page.close();
  });

  it('plays on through fullscreen and a change of size and density', async () => {
    const page = await openUndrawnGame(browser, game.url);
    await startPractice(page);
    await chooseFromMenu(page, 'Fullscreen');
    await page.waitForFunction(() => document.fullscreenElement, { polling: 100 });
    await pressButton(page, 'Fullscreen');
    await page.setViewport({ width: 300, height: 400, deviceScaleFactor: 2 });
    await pressButton(page, 'Resume');
    await waitTicks(page, 5);
    await nextFrame(page);
    expect(await page.$eval('#stage canvas', ({ width, height }) => width / height)).toBeCloseTo(3 / 4, 1);
    expect(page.errors).toEqual([]);
    await page.close();
  });

  it('holds no more after twenty more matches on changing arenas', async () => {
    const page = await openUndrawnGame(browser, game.url, { prepare: countGpuObjects });
    await startPractice(page);
    async function play(matches) {
      for (let left = matches; left > 0; left--) await page.evaluate(changeMatch, left % ARENA_NAMES.length);
      return measure(page);
    }
    const before = await play(ARENA_NAMES.length);
    const after = await play(20);
    const slack = {
      Buffer: 40,
      VertexArray: 10,
      Texture: 2,
      Program: 2,
      nodes: 60,
      listeners: 10,
      megabytes: 3,
    };
    for (const [name, value] of Object.entries(before))
      expect.soft(after[name], name).toBeLessThanOrEqual(value + (slack[name] ?? 0));
    expect(page.errors).toEqual([]);
    await page.close();
  });
});
