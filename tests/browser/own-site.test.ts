import { createServer } from 'node:http';
import { join } from 'node:path';
import express from 'express';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { mountSignalling } from '../../src/api/server.ts';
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

describe.skipIf(lacks('chromium'))("a game of somebody's own", () => {
  let host, site, browser, server, stun;

  beforeAll(async () => {
    host = await Host.open();
    stun = [`stun:${host.address}:${await host.freePort()}`];
    site = await buildPage(host, join(REPOSITORY, 'tests/browser/own-page'));
    server = await serveGame(host, { site, flags: ['--site', site, '--stun', stun[0]] });
    browser = await launchBrowser(host);
  });
  afterAll(() => host?.close());

  async function enter(url, options = {}) {
    const address = new URL(url);
    address.searchParams.set('options', JSON.stringify(options));
    const page = await openPage(browser, address.href);
    onTestFinished(async () => void (page.isClosed() || (await page.close())));
    await page.waitForFunction(() => window.room?.match?.confirmedTick > 0, { polling: 100 });
    return page;
  }
  const whoIs = (page) => page.evaluate(() => ({ id: room.me.id, seat: room.me.seat }));

  test("is served with its styles and WebAssembly, uses the server's ICE servers, and keeps a closed tab's seat", async () => {
    const first = await enter(server.url);
    const link = await first.evaluate(() => location.href);
    const second = await enter(link);
    const returning = await whoIs(second);
    expect([returning.seat, await second.evaluate(() => iceServers.at(-1))]).toEqual([1, [{ urls: stun }]]);
    expect(await first.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(1, 2, 3)');
    await second.close();
    const again = await enter(link);
    expect(await whoIs(again)).toEqual(returning);
    expect((await whoIs(await enter(link))).seat).toBe(2);
    expect([first.errors, again.errors]).toEqual([[], []]);
  });

  test('on a file host, it meets by a code of its own at a mounted server, and can be watched', async () => {
    const own = createServer(express());
    host.onClose(mountSignalling(own, { path: '/rooms', stun }).close);
    const options = { code: 'lobby', signalling: `http://localhost:${await host.listen(own)}/rooms` };
    const url = await serveFolder(host, site);
    const player = await enter(url, options);
    const watcher = await enter(url, { ...options, spectate: true });
    expect([(await whoIs(player)).seat, (await whoIs(watcher)).seat]).toEqual([0, null]);
    expect(await watcher.evaluate(() => iceServers.at(-1))).toEqual([{ urls: stun }]);
    expect(await player.evaluate(() => location.search)).not.toContain('room=');
    expect([player.errors, watcher.errors]).toEqual([[], []]);
  });
});
