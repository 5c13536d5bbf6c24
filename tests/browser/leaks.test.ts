import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ARENA_NAMES } from '../../src/level/arenas/index.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { chooseFromMenu, chooseOption, pick, startPractice } from '../support/page.ts';
import { openUndrawnGame, startMatch } from '../support/players.ts';

/** What differs with the arena and the moment. */
const SLACK = { Buffer: 40, VertexArray: 10, Texture: 2, Program: 2, nodes: 60, listeners: 10, megabytes: 3 };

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
  await until(() => document.querySelector('.pause'));
  press('Change match');
  await until(() => document.querySelector('.map-picker'));
  document.querySelectorAll('.arenas input')[arenaIndex].click();
  press('Start match');
  await until(() => coldsnap.status().tick > 0);
  await new Promise((drawn) => requestAnimationFrame(drawn));
}

/** Draws frames one after another, and puts the page's clock forward by `window.skipMs` before each. */
function addFastForward(page) {
  return page.evaluateOnNewDocument(() => {
    const now = performance.now.bind(performance);
    const waiting = [];
    let skippedMs = 0;
    window.skipMs = 0;
    performance.now = () => now() + skippedMs;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    setInterval(() => {
      skippedMs += window.skipMs;
      for (const callback of waiting.splice(0)) callback(performance.now());
    }, 4);
  });
}

/** Runs in the page: plays through the last freeze to the summary, and picks the same match again. */
async function playAndRematch() {
  const firstCard = () => document.querySelector('.ballot .card');
  const frame = () => new Promise((drawn) => requestAnimationFrame(drawn));
  window.skipMs = 200;
  while (!firstCard()) await frame();
  window.skipMs = 0;
  firstCard().click();
  while (firstCard() || !(coldsnap.status().tick > 0)) await frame();
}

function expectNoGrowth(before, after) {
  for (const [name, value] of Object.entries(before))
    expect.soft(after[name], name).toBeLessThanOrEqual(value + (SLACK[name] ?? 0));
}

describe.skipIf(lacks('chromium'))('many matches in a row', () => {
  let host, game, browser;

  beforeAll(async () => {
    host = await Host.open();
    [game, browser] = await Promise.all([serveGame(host), launchBrowser(host)]);
  });
  afterAll(() => host?.close());

  it('holds no more after twenty more matches on changing arenas', async () => {
    const page = await openUndrawnGame(browser, game.url, { prepare: countGpuObjects });
    await startPractice(page);
    async function play(matches) {
      for (let left = matches; left > 0; left--) await page.evaluate(changeMatch, left % ARENA_NAMES.length);
      return measure(page);
    }
    expectNoGrowth(await play(ARENA_NAMES.length), await play(20));
    expect(page.errors).toEqual([]);
    await page.close();
  });

  it('holds no more after twenty more rematches', async () => {
    const prepare = (page) => Promise.all([countGpuObjects(page), addFastForward(page)]);
    const page = await openUndrawnGame(browser, game.url, { prepare });
    await startPractice(page);
    await chooseFromMenu(page, 'Change match');
    await pick(page, 'Team size', '1');
    await pick(page, 'Mode', 'Instafreeze');
    await chooseOption(page, 'Cobalt bots', 'Expert');
    await pick(page, 'Score limit', '1');
    await startMatch([page]);
    async function play(matches) {
      for (let left = matches; left > 0; left--) await page.evaluate(playAndRematch);
      return measure(page);
    }
    expectNoGrowth(await play(3), await play(20));
    expect(page.errors).toEqual([]);
    await page.close();
  });
});
