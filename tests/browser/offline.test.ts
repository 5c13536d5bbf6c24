import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { goldenPath } from '../golden/golden.ts';
import { buildSite, Host, lacks, launchBrowser, serveFolder, serveGame } from '../support/index.ts';
import { control, dropFile, enterCode, startPractice } from '../support/page.ts';
import { createRoom, openUndrawnGame, waitForStatus, waitForText } from '../support/players.ts';

const buildOf = (page) => page.$eval('script', (script) => script.getAttribute('src'));
const waitUntilStored = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller, { polling: 100 });

/** Makes a site into another build, as a deployment would. */
function rebuild(site) {
  const renamed = (text) =>
    text.replace(/(-[\w-]{8})\.js\b/g, (name, hash) =>
      scripts.some((each) => each.endsWith(name)) ? `${hash}-newer.js` : name,
    );
  const files = readdirSync(site, { recursive: true }).filter((name) => /\.(js|html)$/.test(name));
  const scripts = files.filter((name) => name.startsWith('assets'));
  for (const file of files) {
    writeFileSync(join(site, file), renamed(readFileSync(join(site, file), 'utf8')));
    renameSync(join(site, file), join(site, renamed(file)));
  }
}

describe.skipIf(lacks('chromium'))('after one visit', () => {
  let host, browser;
  beforeAll(async () => {
    host = await Host.open();
    browser = await launchBrowser(host);
  });
  afterAll(() => host?.close());

  it('the game can be installed, and plays Practice and replays with no server', async () => {
    const game = await serveGame(host);
    const page = await openUndrawnGame(browser, game.url);
    await waitUntilStored(page);
    const session = await page.createCDPSession();
    expect((await session.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);
    await game.stop('SIGKILL');
    await session.send('Network.clearBrowserCache');

    await page.reload();
    await startPractice(page);
    await page.reload();
    await waitForText(page, 'Create room');
    await dropFile(page, 'rink.coldsnap', readFileSync(goldenPath('rink')));
    await control(page, 'Pause');
    await page.goto(`${game.url}?room=K7M2QX`);
    await waitForText(page, 'Practice works without it');
    await page.close();
  });

  it('an open page updates itself when it meets a newer build, as a host or as a guest', async () => {
    const site = join(host.folder, 'deployed');
    cpSync(await buildSite(host), site, { recursive: true });
    writeFileSync(
      join(site, 'config.json'),
      JSON.stringify({ signalling: `${(await serveGame(host)).url}signal` }),
    );
    const url = await serveFolder(host, site);
    const [creator, latecomer] = [await openUndrawnGame(browser, url), await openUndrawnGame(browser, url)];
    await waitUntilStored(creator);
    const code = await createRoom(creator);

    rebuild(site);
    const friend = await openUndrawnGame(browser, `${url}?room=${code}`);
    await waitForStatus(friend, ({ players }) => players.length === 2);
    await enterCode(latecomer, code);
    await waitForStatus(friend, ({ players }) => players.length === 3);
    expect(await Promise.all([creator, friend, latecomer].map(buildOf))).toEqual(
      Array(3).fill(expect.stringContaining('-newer.js')),
    );
  });
});
