import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { goldenPath } from '../golden/golden.ts';
import { FOLDER, lacksMaps } from '../maps/openarena.ts';
import { expectAgreement } from '../support/agreement.ts';
import {
  buildSite,
  Host,
  killBrowser,
  lacks,
  launchBrowser,
  serveGame,
  serveStaticSite,
  serveStockSignalling,
} from '../support/index.ts';
import { dropFile, positionOf, waitTicks } from '../support/page.ts';
import {
  createRoom,
  openUndrawnGame,
  pressButton,
  waitForHumans,
  waitForStatus,
  waitForText,
} from '../support/players.ts';
import { openInWebKit, WEBKIT_NEEDS } from '../support/webkit.ts';

describe.skipIf(lacks('chromium', ...WEBKIT_NEEDS))('WebKit, which has no WebRTC here', () => {
  let host, game, webkit;
  beforeAll(async () => {
    host = await Host.open();
    game = await serveGame(host, { flags: lacksMaps ? [] : ['--maps', FOLDER] });
    webkit = await openInWebKit(host, game.url);
  });
  afterAll(() => host?.close());

  test('plays a match with Chromium through the relay, and is called by it', async () => {
    expect(await webkit.evaluate(() => typeof RTCPeerConnection)).toBe('undefined');
    const browser = await launchBrowser(host);
    const chromium = await openUndrawnGame(browser, game.url);
    const link = `${game.url}?room=${await createRoom(chromium)}`;
    await webkit.goto(link);
    await waitForText(chromium, 'relayed');
    await webkit.keepScreenshot('lobby in WebKit');
    await pressButton(chromium, 'Start match');
    const pages = [chromium, webkit];
    await Promise.all(pages.map((page) => waitForHumans(page, 2)));
    await waitForStatus(webkit, ({ tick }) => tick > 560);
    const start = await positionOf(webkit);
    await Promise.all([webkit.key('keyDown', 'w'), chromium.keyboard.down('KeyD')]);
    await waitTicks(webkit, 60);
    await Promise.all([webkit.key('keyUp', 'w'), chromium.keyboard.up('KeyD')]);
    expect(await positionOf(webkit)).not.toEqual(start);
    await expectAgreement(pages);
    await webkit.keepScreenshot('match in WebKit');

    await chromium.reload();
    await waitForHumans(chromium, 2);
    await expectAgreement(pages);
    expect([chromium.errors, await webkit.errors()]).toEqual([[], []]);
    await killBrowser(browser);
  });

  test.skipIf(lacksMaps)('imports and plays a Quake 3 map', async () => {
    await webkit.goto(game.url);
    await webkit.press('Create room');
    await webkit.press('Quake 3 maps…');
    const card = `document.querySelector('[data-map="oa_dm4"]')`;
    await webkit.waitForFunction(card);
    await webkit.evaluate(`() => ${card}.click()`);
    await waitForText(webkit, 'Loaded oa_dm4');
    await webkit.press('Start match');
    await waitForStatus(webkit, ({ tick }) => tick > 60);
    await webkit.keepScreenshot('map in WebKit');
    expect(await webkit.errors()).toEqual([]);
  });

  test('plays a replay, and finds every checksum in it right', async () => {
    await webkit.goto(game.url);
    await waitForText(webkit, 'Create room');
    await dropFile(webkit, 'rink.coldsnap', readFileSync(goldenPath('rink')));
    await waitForText(webkit, 'Checksums hold');
    await webkit.keepScreenshot('replay in WebKit');
    expect(await webkit.errors()).toEqual([]);
  });

  test('is told the cause on a site with no relay', async () => {
    const { url: signalling } = await serveStockSignalling(host);
    await webkit.goto(await serveStaticSite(host, await buildSite(host), { signalling }));
    await webkit.press('Create room');
    await waitForText(webkit, 'has no WebRTC');
  });
});
