import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import {
  buildPage,
  Host,
  lacks,
  launchBrowser,
  openPage,
  SHOW_ADDRESSES,
  serveGame,
  serveStaticSite,
  serveStockSignalling,
} from '../support/index.ts';

describe.skipIf(lacks('chromium', 'namespaces', 'nft'))('a link between two homes', () => {
  let hub, homes, browsers, site, server, pages;
  let rooms = 0;

  beforeAll(async () => {
    hub = await Host.open();
    homes = [await hub.addNeighbour(), await hub.addNeighbour()];
    hub.routeBetweenNeighbours();
    for (const home of homes) home.dropUnsolicitedUdp();
    site = await buildPage(hub, fileURLToPath(new URL('transport-page', import.meta.url)));
    server = await serveGame(hub, { site });
    browsers = await Promise.all(homes.map((home) => launchBrowser(home, 'chromium', [SHOW_ADDRESSES])));
  });
  afterEach(async () => {
    await Promise.all(pages.map((page) => page.close()));
    homes[1].dropUdp(0);
  });
  afterAll(() => hub.close());

  const until = (page, condition) => page.waitForFunction(condition, { polling: 50 });
  const onBoth = (action) => Promise.all(pages.map(action));

  async function link(url = server.lanUrl) {
    const room = `R${++rooms}`;
    pages = await Promise.all(browsers.map((browser) => openPage(browser, `${url}?room=${room}`)));
    await onBoth((page) => until(page, 'window.transport'));
    await pages[0].evaluate('claim()');
    await until(pages[0], `seen.claims.includes('claimed')`);
    expect(await pages[1].evaluate(`dial('code')`)).toBe(await pages[0].evaluate('transport.id'));
  }

  async function startChatter() {
    await onBoth((page) => page.evaluate('void (window.start = chatter())'));
    await onBoth((page) => page.evaluate('start()'));
  }

  /** The same link carries on by this route, and no reliable message was lost, repeated or overtaken. */
  async function expectRoute(route, what) {
    await onBoth((page) => until(page, `seen.links[0].route === '${route}'`));
    const sent = await onBoth((page) => page.evaluate('traffic.sent'));
    await onBoth((page, at) => until(page, `traffic.received > ${sent[1 - at] + 30}`));
    const ends = await onBoth((page) =>
      page.evaluate('({ ...traffic, closes: seen.closes, links: seen.links.length })'),
    );
    for (const end of ends) expect(end).toMatchObject({ isInOrder: true, closes: 0, links: 1 });
    if (what)
      console.log(`${what}: ${Math.round(Math.max(...ends.map((end) => end.longestGapMs)))} ms of silence`);
    await onBoth((page) => page.evaluate('traffic.longestGapMs = 0'));
  }

  test('opens on the relay with UDP dropped, moves to WebRTC when it can, and back when that dies', async () => {
    homes[1].dropUdp(100);
    await link();
    await startChatter();
    await expectRoute('relayed');
    homes[1].dropUdp(0);
    await expectRoute('direct', 'From the relay to WebRTC');
    homes[1].dropUdp(100);
    await expectRoute('relayed', 'From WebRTC to the relay');
  });

  test('carries 1 MB and last words through the relay', async () => {
    homes[1].dropUdp(100);
    await link();
    await pages[0].evaluate(() => {
      for (let number = 0; number < 10; number++)
        seen.links[0].sendReliable(new Uint8Array(100_000).fill(number));
    });
    await until(pages[1], 'seen.messages.length === 10');
    await pages[0].evaluate('seen.links[0].sendReliable(new Uint8Array([10])), transport.close()');
    await until(pages[1], 'seen.closes === 1');
    expect(await pages[1].evaluate('seen.messages.map(({ first }) => first)')).toEqual([...Array(11).keys()]);
  });

  test('outlives a change of address, on WebRTC and on the relay', async () => {
    await link();
    await startChatter();
    await expectRoute('direct');
    homes[1].changeAddress();
    await until(pages[1], `seen.links[0].route === 'relayed'`);
    await expectRoute('direct', 'A change of address');
    homes[1].dropUdp(100);
    await expectRoute('relayed');
    homes[1].changeAddress();
    await expectRoute('relayed', 'A change of address on the relay');
  });

  test('outlives a change of address at either end on a static site, and the code still leads to its holder', async () => {
    const { url: signalling } = await serveStockSignalling(hub);
    await link(await serveStaticSite(hub, site, { signalling }));
    await startChatter();
    for (const home of homes) {
      await expectRoute('direct');
      home.changeAddress();
      await expectRoute('direct', 'A change of address with no relay');
    }
    await until(pages[1], `dial('code').then(() => seen.links.length === 2)`);
  });
});
