import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  buildPage,
  Host,
  hidePage,
  lacks,
  launchBrowser,
  openPage,
  REPOSITORY,
  serveGame,
} from '../support/index.ts';
import { keepScreenshot } from '../support/page.ts';

const ALIASES = { 'coldsnap/net': join(REPOSITORY, 'src/api/net.ts') };
const viewport = { width: 820, height: 720 };
const waitFor = (page, condition, ...values) => page.waitForFunction(condition, { polling: 100 }, ...values);
const seated = (page) => waitFor(page, () => typeof window.room?.match?.seat === 'number');

/** Where seat 1 is, as a page has confirmed it. */
const PLACES = {
  asteroids: 'room.match.confirmed.state.ships.get(1).angle',
  boxes: 'room.match.confirmed.inspect().balls[1].x',
};

describe.skipIf(lacks('chromium'))('the examples, built and served by `serve --site`', () => {
  let host, browser, otherBrowser;
  const urls = {};

  beforeAll(async () => {
    host = await Host.open();
    for (const name of ['asteroids', 'boxes', 'forts']) {
      const site = await buildPage(host, join(REPOSITORY, 'examples', name), ALIASES);
      urls[name] = (await serveGame(host, { site, flags: ['--site', site] })).url;
    }
    browser = await launchBrowser(host);
    otherBrowser = await launchBrowser(host);
  });
  afterAll(() => host?.close());

  test.each(Object.entries(PLACES))(
    '%s: a second browser joins by the address, plays, and keeps its seat over a reload',
    async (name, place) => {
      const first = await openPage(browser, urls[name], { viewport });
      await seated(first);
      const second = await openPage(otherBrowser, await first.evaluate(() => location.href), { viewport });
      await seated(second);
      const { id } = await second.evaluate(() => room.me);
      const seatedAt = await second.evaluate(() => room.match.tick);
      await waitFor(first, (tick) => room.match.confirmedTick > tick, seatedAt);
      const start = await first.evaluate(place);
      await second.keyboard.down('KeyA');
      await second.keyboard.press('Space');
      // The ball has 3 m of open floor. Whether it gets through the boxes depends on the moment of the jump.
      await waitFor(first, `${place} < ${start} - 2`);
      await second.keyboard.up('KeyA');
      await first.keyboard.press('Space');
      await keepScreenshot(first, name);

      await hidePage(first);
      await second.reload();
      await seated(second);
      expect(await second.evaluate(() => [room.me.id, room.match.seat])).toEqual([id, 1]);
      const tick = await second.evaluate(() => room.match.confirmedTick + 30);
      const checksumOf = async (page) =>
        (await waitFor(page, (at) => room.match.checksumAt(at), tick)).jsonValue();
      expect(await checksumOf(first)).toBe(await checksumOf(second));
      for (const page of [first, second]) {
        expect([page.errors, await page.evaluate(() => room.stats().desyncs)]).toEqual([[], 0]);
        await page.close();
      }
    },
  );

  test('forts: three players on two keyboards get ready, build, pause, win and play again', async () => {
    const click = (page, text) => page.locator(`button:enabled::-p-text(${text})`).click();
    const inField = (page, condition) =>
      waitFor(page, `(field => field && ${condition})(room.match?.confirmed.state)`);
    const first = await openPage(browser, urls.forts, { viewport });
    await waitFor(first, () => window.room);
    const second = await openPage(otherBrowser, await first.evaluate(() => location.href), { viewport });
    await click(second, 'fox');
    await click(second, 'Not ready');
    await click(second, 'Add a player');
    await waitFor(
      first,
      () => /Player 2bearReady/.test(document.body.textContent) && room.members.length === 3,
    );
    await keepScreenshot(first, 'forts-lobby');
    await click(first, 'Start match');
    await inField(second, 'field.heroes.size === 3');

    await second.keyboard.press('KeyG');
    await second.keyboard.press('Slash');
    await inField(first, "field.walls.map(({ seat }) => seat).join() === '1,2'");
    await second.keyboard.down('ArrowDown');
    await inField(first, 'field.heroes.get(2).y > 8');
    await second.keyboard.up('ArrowDown');
    await second.keyboard.press('KeyP');
    await inField(first, "field.pausedBy === 'Player 2'");
    await keepScreenshot(first, 'forts-paused');
    await second.reload();
    await waitFor(second, () => window.room?.match?.seats.join() === '1,2');
    await inField(second, "field.heroes.get(1).player.character === 'bear' && field.walls.length === 2");
    await first.keyboard.press('KeyP');
    await inField(first, 'field.pausedBy === null');

    // Three throws break the wall, and five win.
    for (let left = 8; left > 0; left--) await first.keyboard.press('KeyF', { delay: 150 });
    await inField(second, 'field.winner?.seat === 0');
    await keepScreenshot(second, 'forts-won');
    await click(first, 'Rematch');
    await inField(second, '!field.winner && field.heroes.size === 3 && field.walls.length === 0');
    for (const page of [first, second]) {
      expect([page.errors, await page.evaluate(() => room.stats().desyncs)]).toEqual([[], 0]);
      await page.close();
    }
  });

  test('a link to a room that is gone opens it anew, and one with a bad code says so', async () => {
    const page = await openPage(browser, `${urls.asteroids}?room=abc-123`);
    await seated(page);
    expect(await page.evaluate(() => [location.search, room.isCoordinator])).toEqual(['?room=ABC123', true]);
    await page.goto(`${urls.asteroids}?room=no`);
    await waitFor(page, () => document.body.textContent.includes('room=no, which is not a room code'));
  });
});
