import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { loadArena } from '../../src/level/arenas/index.ts';
import { Status } from '../../src/sim/body.ts';
import { UNIT } from '../../src/sim/math/fixed.ts';
import { createRules } from '../../src/sim/rules.ts';
import { Layout } from '../../src/sim/state/layout.ts';
import { Phase, worldShape } from '../../src/sim/world.ts';
import { goldenPath } from '../golden/golden.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { control, keepScreenshot, nextFrame, positionOf } from '../support/page.ts';
import {
  createRoom,
  openUndrawnGame,
  pressButton,
  startMatch,
  waitForStatus,
  waitForText,
} from '../support/players.ts';
import { findCutNames, findOverlaps, findSmallTargets } from './layout.ts';

const SIZES = [
  [844, 340],
  [667, 320],
  [375, 667],
  [360, 640],
];
const OVER_THE_MATCH = `.corner > *, .touch-button, .stick, .prompts > *, .hint, .match .lines > p, .hud-score, .hud-line,
  .hud-table, .hud-board > .hud-title, .hud-toast .hud-pop, .hud-progress, .hud-prompt,
  .hud-status, .hud-warmth, .hud-race, .hud-grace`;
const RULES = createRules();

const phone = ([width, height]) => ({ width, height, hasTouch: true, isMobile: true });

/**
 * Lets a test stop the page's clock, and write into its worlds: each is a view on the start of a match's state.
 */
function takeOver() {
  localStorage['coldsnap.settings'] = JSON.stringify({
    name: 'Wobbly Dumpling',
    rules: { teamSize: 4 },
  });
  const { subarray } = Int32Array.prototype;
  window.worlds = new Set();
  Int32Array.prototype.subarray = function (from, to) {
    if (from === 0 && to > 300) worlds.add(this);
    return subarray.call(this, from, to);
  };
  let nowMs = 0;
  performance.now = () => nowMs;
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => request(() => draw(nowMs));
  window.untilTick = 5;
  setInterval(() => {
    if (!(window.coldsnap?.status().tick >= window.untilTick)) nowMs += 1000 / 60;
  }, 8);
}

describe.skipIf(lacks('chromium'))('on a phone', () => {
  let host, page;
  const { names } = new Layout(worldShape(loadArena('station').physics));

  beforeAll(async () => {
    host = await Host.open();
    const [game, browser] = await Promise.all([serveGame(host), launchBrowser(host)]);
    const prepare = (blank) => blank.evaluateOnNewDocument(takeOver);
    page = await openUndrawnGame(browser, game.url, { viewport: phone(SIZES[0]), prepare });
  });
  afterAll(() => host?.close());

  const tap = async (name) => (await control(page, name)).tap();
  const isShown = (selector) => page.$eval(selector, (element) => element.checkVisibility());

  /** Sets fields of the world by name, and plays a few ticks. */
  async function stage(fields, ticks = 8) {
    const words = Object.entries(fields).map(([name, value]) => [names.indexOf(name), value]);
    expect(
      words.map(([at]) => at),
      Object.keys(fields).join(),
    ).not.toContain(-1);
    const until = await page.evaluate(
      (changes, more) => {
        for (const world of worlds) for (const [at, value] of changes) world[at] = value;
        window.untilTick = coldsnap.status().tick + more;
        return untilTick;
      },
      words,
      ticks,
    );
    await waitForStatus(page, ({ tick }, wanted) => tick >= wanted, until);
    await nextFrame(page);
  }

  async function expectRoomFor(scene, selector, ...showing) {
    for (const size of SIZES) {
      await page.setViewport(phone(size));
      await nextFrame(page);
      const where = `${scene} at ${size.join('x')}`;
      await keepScreenshot(page, where);
      for (const part of showing) expect.soft(await isShown(part), `${part} in ${where}`).toBe(true);
      expect.soft(await page.evaluate(findOverlaps, selector), where).toEqual([]);
      expect.soft(await page.evaluate(findSmallTargets), where).toEqual([]);
      expect.soft(await page.evaluate(findCutNames, ['Wobbly Dumpling']), where).toEqual([]);
    }
    await page.setViewport(phone(SIZES[0]));
  }

  it('the settings scroll under a finger that lands on a slider, which still slides and takes a tap', async () => {
    await expectRoomFor('title', '.title :is(.panel, nav, .logo)');
    await tap('Settings');
    await expectRoomFor('settings', '.settings > *');
    const slider = await control(page, 'Stick and touch sensitivity', 'slider');
    const value = () => slider.evaluate((input) => input.valueAsNumber);
    async function drag(right, down) {
      await page.$eval('.settings-page', (list) => list.scrollTo({ top: 0, behavior: 'instant' }));
      const { x, y, width, height } = await slider.boundingBox();
      const from = [x + 0.7 * width, y + height / 2];
      const finger = await page.touchscreen.touchStart(...from);
      for (let step = 1; step <= 5; step++)
        await finger.move(from[0] + (right * step) / 5, from[1] + (down * step) / 5);
      await finger.end();
    }
    await drag(100, 0);
    expect(await value()).toBe(3);
    await slider.tap();
    await expect.poll(value).toBeCloseTo(1.6, 0);
    const before = await value();
    await drag(4, -90);
    expect(await page.$eval('.settings-page', ({ scrollTop }) => scrollTop)).toBeGreaterThan(20);
    expect(await value()).toBe(before);
    await pressButton(page, 'Done');
  });

  it('the menu opens while a thumb is on the stick, and the scores stay up after a tap', async () => {
    await createRoom(page);
    await expectRoomFor('lobby', '.lobby footer > :is(button, p)');
    await startMatch([page]);
    await expectRoomFor('warm-up', OVER_THE_MATCH, '.briefing');
    const thumb = await page.touchscreen.touchStart(120, 250);
    await thumb.move(120, 200);
    await tap('Menu');
    await waitForText(page, 'The match goes on');
    await thumb.end();
    await expectRoomFor('menu', '.menu button');
    await tap('Diagnostics');
    await expectRoomFor('diagnostics', '.diagnostics, .menu .primary', '[aria-label="Close diagnostics"]');
    await tap('Close diagnostics');
    await tap('Resume');
    await tap('Scores');
    await expectRoomFor('scores', OVER_THE_MATCH, '.hud-board');
    await tap('Scores');
    await nextFrame(page);
    expect(await isShown('.hud-board')).toBe(false);
  });

  it('nothing covers a thaw, or the news of being frozen', async () => {
    await stage({ 'game.phase': Phase.Play, 'game.ticksLeft': RULES.roundTicks });
    const bringTeammate = async () => {
      const [x, y, z] = (await positionOf(page)).map((at) => Math.round(at * UNIT));
      await stage({
        'players[2].position.x': x + 40 * UNIT,
        'players[2].position.y': y,
        'players[2].position.z': z,
      });
    };
    await stage({ 'players[2].status': Status.Frozen });
    await expectRoomFor('thaw hint', OVER_THE_MATCH, '.hint');
    await bringTeammate();
    await expectRoomFor('thawing', OVER_THE_MATCH, '.hud-progress');
    const hit = { warmth: 0, blamed: 2, blameTicks: 60, protectionTicks: 0 };
    const frozen = Object.entries(hit).map(([field, value]) => [`players[0].${field}`, value]);
    await stage({ ...Object.fromEntries(frozen), 'players[2].status': Status.Alive });
    await bringTeammate();
    await expectRoomFor('frozen', OVER_THE_MATCH, '.hud-board', '.hud-progress', '.hud-toast .hud-pop');
    await stage({ 'players[0].statusTicks': RULES.frozenHoldTicks, 'players[0].thawProgress': 1 });
    await expectRoomFor('ghost', OVER_THE_MATCH, '.hud-prompts');
    await stage({
      'players[0].following': 4,
      'players[0].thawProgress': 45,
      'players[2].position.z': 900 * UNIT,
    });
    await expectRoomFor('following', OVER_THE_MATCH, '.hud-status .hud-name', '.hud-progress');
  });

  it('a full feed, the hints and the note of a drop keep clear of the buttons and the middle', async () => {
    const hits = [1, 3, 4].flatMap((seat) =>
      Object.entries({ warmth: 0, blamed: seat === 4 ? 32 : 1, blameTicks: 60, protectionTicks: 0 }).map(
        ([field, value]) => [`players[${seat}].${field}`, value],
      ),
    );
    await stage({
      'players[0].status': Status.Alive,
      'players[0].warmth': 99,
      'players[0].following': -1,
      'players[0].thawProgress': 0,
      ...Object.fromEntries(hits),
    });
    // Where the crosshair and the player's own penguin are.
    await page.$eval('.match', (match) => {
      const middle = Object.assign(document.createElement('div'), { className: 'middle' });
      middle.style.cssText = 'position: absolute; inset: calc(50% - 16px) 44% 20% 37%';
      match.append(middle);
    });
    await expectRoomFor('fight', OVER_THE_MATCH, '.hud-feed > :last-child');
    await expectRoomFor('middle', '.hint, .hud-line, .middle', '.hint');
    await page.$eval('.middle', (middle) => middle.remove());
    await page.evaluate(() => document.documentElement.toggleAttribute('data-left-handed'));
    await expectRoomFor('left-handed', OVER_THE_MATCH);
    await page.evaluate(() => document.documentElement.toggleAttribute('data-left-handed'));
    await stage({ 'game.graceTicks[1]': 1800 });
    await expectRoomFor('grace', OVER_THE_MATCH, '.hud-grace');
  });

  it('the summary leaves room for the podium, and a tap on a card starts the next match', async () => {
    const awards = { 'players[0].freezes': 9, 'players[0].thaws': 9, 'game.scores[0]': 5 };
    await tap('Menu');
    await stage({ 'game.phase': Phase.MatchEnd, 'game.ticksLeft': 10_000, 'game.winner': 0, ...awards });
    await page.waitForSelector('.summary, .last-freeze');
    expect(await page.$('.menu')).toBeNull();
    if (await page.$('.last-freeze')) await page.keyboard.press('Escape');
    const card = await page.waitForSelector('.ballot .card');
    await expectRoomFor(
      'summary',
      '.corner > *, .summary > header, .podium, .results, .ballot',
      '.awards',
      '.card > small',
    );
    await card.tap();
    await page.waitForSelector('.summary', { hidden: true });
    await waitForStatus(page, ({ tick }) => tick > 0);
  });

  it('the replays have room for fingers too', async () => {
    await tap('Menu');
    await pressButton(page, 'Leave');
    await pressButton(page, 'Replays');
    await control(page, 'Watch');
    await expectRoomFor('replays', '.replay-list button');
    await (await page.$('.replay-list [type="file"]')).uploadFile(goldenPath('station'));
    await pressButton(page, 'Pause');
    await expectRoomFor('viewer', `${OVER_THE_MATCH}, .deck`);
    expect(page.errors).toEqual([]);
  });
});
