// The guide to making a game, run as its reader would paste it.

import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  buildPage,
  Host,
  lacks,
  launchBrowser,
  openPage,
  REPOSITORY,
  serveFolder,
  serveGame,
} from '../support/index.ts';
import { control, keepScreenshot } from '../support/page.ts';

const ALIASES = {
  'coldsnap/net': join(REPOSITORY, 'src/api/net.ts'),
  'coldsnap/devtools': join(REPOSITORY, 'src/api/devtools.ts'),
};
const viewport = { width: 1000, height: 640 };
const [game, firstPage, realRoom, towers] = [
  ...readFileSync(join(REPOSITORY, 'docs/guides/making-a-game.md'), 'utf8').matchAll(/```ts\n(.*?)```/gs),
].map(([, code]) => code);

const waitForTool = (page, pattern) =>
  page.waitForFunction(
    (source) =>
      new RegExp(source, 's').test(document.querySelector('.coldsnap-devtools')?.shadowRoot.textContent),
    { polling: 100 },
    pattern.source,
  );

describe.skipIf(lacks('chromium'))('the five-minute tutorial', () => {
  let host, browser;
  beforeAll(async () => {
    host = await Host.open();
    browser = await launchBrowser(host);
  });
  afterAll(() => host?.close());

  function build(page) {
    const folder = mkdtempSync(join(host.folder, 'tutorial-'));
    const html = '<body><script type="module" src="./page.ts"></script>';
    for (const [name, text] of Object.entries({ 'index.html': html, 'game.ts': game, 'page.ts': page }))
      writeFileSync(join(folder, name), text);
    return buildPage(host, folder, ALIASES);
  }

  test('plays in the playground, from a plain file host', async () => {
    const site = await build(firstPage.replace('playground({', 'window.tool = playground({'));
    const page = await openPage(browser, await serveFolder(host, site), { viewport });
    await (await control(page, 'Add a peer')).click();
    // Space goes to the game, and not to the button that was clicked last.
    await page.keyboard.down('Space');
    await page.waitForFunction(() => tool.rooms[2]?.match?.confirmed.state.distances.get(0) > 150);
    await page.keyboard.up('Space');
    expect(await page.evaluate(() => tool.rooms.length)).toBe(3);
    await waitForTool(page, /host · leads.*Rollbacks: [1-9]/);
    await keepScreenshot(page, 'playground');
    await (await control(page, 'Crash')).click();
    await waitForTool(page, /crashed.*leads/);
    await keepScreenshot(page, 'playground-crashed');
    expect(page.errors).toEqual([]);
    await page.close();
  });

  test('goes on to a real room, with the overlay', async () => {
    const server = await serveGame(host, { site: await build('') });
    const code = firstPage.split('playground({')[0] + realRoom.replace(':8080', `:${server.port}`);
    const first = await openPage(browser, await serveFolder(host, await build(code)), { viewport });
    await waitForTool(first, /host · leads/);
    const second = await openPage(browser, await first.evaluate(() => location.href), { viewport });
    await (await control(second, 'Added lag', 'slider')).press('End');
    await second.keyboard.press('KeyA', { delay: 300 });
    await waitForTool(first, /Rollbacks: [1-9].*Player[4-9]\d\d ms/);
    await keepScreenshot(first, 'overlay');
    expect([...first.errors, ...second.errors]).toEqual([]);
  });

  test('builds a tower with an action, and hears its effect', async () => {
    const server = await serveGame(host, { site: await build('') });
    const code = towers
      .replace(':8080', `:${server.port}`)
      .replace('console.log(effect)', '(window.heard = effect)');
    const page = await openPage(browser, await serveFolder(host, await build(`${code}window.room = room;`)), {
      viewport,
    });
    await page.waitForFunction(() => window.room?.match?.tick > 0);
    await page.mouse.click(30, 40);
    await page.waitForFunction(() => room.match.confirmed.state.towers.length > 0);
    expect(await page.evaluate(() => [room.match.confirmed.state.towers, heard])).toEqual([
      [{ owner: 0, x: 30 }],
      { sound: 'hammer', seat: 0 },
    ]);
    expect(page.errors).toEqual([]);
  });
});
