import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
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
});
