import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Host, hidePage, lacks, launchBrowser, openPage, REPOSITORY } from '../support/index.ts';
import { keepScreenshot } from '../support/page.ts';

const viewport = { width: 820, height: 720 };
const waitFor = (page, condition, ...values) => page.waitForFunction(condition, { polling: 100 }, ...values);
const seated = (page) => waitFor(page, () => typeof window.room?.match?.seat === 'number');

/** Where seat 1 is, as a page has confirmed it. */
const PLACES = {
  asteroids: 'room.match.confirmed.state.ships.get(1).angle',
  boxes: 'room.match.confirmed.inspect().balls[1].x',
};

describe.skipIf(lacks('chromium'))('the examples, in a browser', () => {
  let host, server, browser;

  beforeAll(async () => {
    host = await Host.open();
    // As `npm run dev` serves them. The game's own server would forbid Rapier's WebAssembly.
    const vite = ['node_modules/vite/bin/vite.js', '--port', '0', '--host', '127.0.0.1'];
    const env = { ...process.env, NO_COLOR: '1' };
    const started = await host.start(process.execPath, vite, /http:\/\/127\S+/, { cwd: REPOSITORY, env });
    server = { url: started.match[0] };
    browser = await launchBrowser(host);
  });
  afterAll(() => host?.close());

  test.each(Object.entries(PLACES))(
    '%s: a second window joins by the address, plays, and keeps its seat over a reload',
    async (name, place) => {
      const first = await openPage(browser, `${server.url}examples/${name}/`, { viewport });
      await seated(first);
      const second = await openPage(browser, await first.evaluate(() => location.href), { viewport });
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

  test('a link to a room that is gone opens it anew, and one with a bad code says so', async () => {
    const page = await openPage(browser, `${server.url}examples/asteroids/?room=abc-123`);
    await seated(page);
    expect(await page.evaluate(() => [location.search, room.isCoordinator])).toEqual(['?room=ABC123', true]);
    await page.goto(`${server.url}examples/asteroids/?room=no`);
    await waitFor(page, () => document.body.textContent.includes('room=no, which is not a room code'));
  });
});
