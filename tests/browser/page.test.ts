import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { buildSite, Host, lacks, launchBrowser, serveFolder, serveGame } from '../support/index.ts';
import { chooseFromMenu, control, nextFrame, startPractice, waitTicks } from '../support/page.ts';
import { openUndrawnGame, pressButton, statusOf, waitForText } from '../support/players.ts';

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
      deepestRollback: 0,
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

  it('says so in a browser that lacks what its styles need', async () => {
    const site = join(host.folder, 'too-new');
    cpSync(await buildSite(host), site, { recursive: true });
    for (const file of readdirSync(site, { recursive: true }).filter((name) => name.endsWith('.css'))) {
      const styles = readFileSync(join(site, file), 'utf8');
      writeFileSync(join(site, file), styles.replaceAll('container-type', 'not-yet-invented'));
    }
    const page = await openUndrawnGame(browser, await serveFolder(host, site));
    await waitForText(page, 'too old for Coldsnap');
    expect(await page.$('#screen *')).toBeNull();
    await page.close();
  });

  it("plays and replays without the newest array methods, and takes the browser's Back a screen at a time", async () => {
    const prepare = (blank) =>
      blank.evaluateOnNewDocument(() => {
        for (const kind of [Array.prototype, Object.getPrototypeOf(Int32Array.prototype)])
          for (const method of ['toReversed', 'toSorted', 'toSpliced', 'with']) delete kind[method];
      });
    const page = await openUndrawnGame(browser, game.url, { prepare });
    // Later, so that the call has returned before the last one leaves the page.
    const back = () => page.evaluate(() => void setTimeout(() => history.back()));
    await startPractice(page);
    await page.keyboard.press('KeyK');
    await waitTicks(page, 10);
    await page.keyboard.press('KeyK');
    await page.waitForSelector('.notice');
    expect(await page.$eval('.notice', (notice) => notice.textContent)).toMatch(/respawn|on your way back/);
    await back();
    await pressButton(page, 'Leave');
    await pressButton(page, 'Replays');
    await pressButton(page, 'Watch');
    await waitForText(page, 'Checksums hold');
    await back();
    await control(page, 'Open a file');
    await back();
    await control(page, 'Create room');
    expect(page.errors).toEqual([]);
    await Promise.all([page.waitForNavigation(), back()]);
    expect(page.url()).toBe('about:blank');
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
});
