import { once } from 'node:events';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import WebSocket from 'ws';
import {
  buildSite,
  Host,
  lacks,
  launchBrowser,
  serveGame,
  serveStaticSite,
  serveStockSignalling,
  suspendBrowser,
} from '../support/index.ts';
import { createRoom, openUndrawnGame, pressButton, waitForStatus, waitForText } from '../support/players.ts';

/** A stock server holds a silent client's id for 90 s. `COLDSNAP_STOCK_HOLD_MS=90000` waits that out in full. */
const HOLD_MS = Number(process.env.COLDSNAP_STOCK_HOLD_MS ?? 30_000);

// These mostly wait, so they run together.
describe.skipIf(lacks('chromium', 'namespaces')).concurrent('getting into a room', () => {
  let host, site, browser;

  beforeAll(async () => {
    host = await Host.open();
    [site, browser] = await Promise.all([buildSite(host), launchBrowser(host)]);
  });
  afterAll(() => host.close());

  /** With no frames, a page never builds the scene behind its title. */
  const open = (url, inBrowser = browser) =>
    openUndrawnGame(inBrowser, url, {
      prepare: (page) => page.evaluateOnNewDocument('window.requestAnimationFrame = () => {}'),
    });
  const waitForPlayers = (page, count) =>
    waitForStatus(page, ({ players }, least) => players.length >= least, count);

  async function staticSite(config?) {
    const stock = await serveStockSignalling(host, config);
    return { stock, url: await serveStaticSite(host, site, { signalling: stock.url }) };
  }

  test('on a stock server that takes 7.5 s to accept each socket, says so and works', async () => {
    const { stock, url } = await staticSite();
    stock.delayMs = 7500;
    const creator = await open(url);
    await pressButton(creator, 'Create room');
    await waitForText(creator, 'slow to answer');
    const { room } = await waitForStatus(creator, (status) => status.room);
    await waitForPlayers(await open(`${url}?room=${room}`), 2);
    expect(stock.ids).toHaveLength(3);
  });

  test('on a stock server that is full, says so and waits for a place', async () => {
    const { stock, url } = await staticSite({ concurrent_limit: 2 });
    const address = `ws://127.0.0.1:${await host.forward(stock.port)}/peerjs?key=peerjs&token=t`;
    const others = ['a', 'b'].map((id) => new WebSocket(`${address}&id=${id}`));
    await Promise.all(others.map((socket) => once(socket, 'message')));
    const creator = await open(url);
    await pressButton(creator, 'Create room');
    await waitForText(creator, 'The room server is full');
    for (const socket of others) socket.close();
    await waitForPlayers(creator, 1);
  });

  test('on a stock server that holds a dead host’s code, the newcomer and the next host wait it out', async () => {
    const { stock, url } = await staticSite({ alive_timeout: HOLD_MS });
    const doomed = await launchBrowser(host);
    const code = await createRoom(await open(url, doomed));
    const [survivor, newcomer] = await Promise.all([open(`${url}?room=${code}`), open('about:blank')]);
    await waitForPlayers(survivor, 2);
    suspendBrowser(doomed);
    await newcomer.goto(`${url}?room=${code}`);
    await Promise.all([
      waitForText(newcomer, 'The room is not answering'),
      waitForText(survivor, 'still leads to the last host'),
    ]);
    const roomOf = () => newcomer.evaluate('coldsnap.status().room');
    await vi.waitFor(async () => expect(await roomOf()).toBe(code), {
      timeout: HOLD_MS + 60_000,
      interval: 500,
    });
    await waitForText(survivor, 'Anyone on your network');
    const sockets = stock.ids.filter((id) => id === `coldsnap-${code}`).length - 1;
    console.log(`The next host opened ${sockets} sockets to wait out ${HOLD_MS / 1000} s`);
    expect(sockets).toBeLessThan(8 + HOLD_MS / 8000);
  });

  test('by a link whose host has switched apps, waits for the room; and a lobby tells of a stopped server', async () => {
    const [server, phone] = await Promise.all([serveGame(host), launchBrowser(host)]);
    const creator = await open(server.url, phone);
    const code = await createRoom(creator);
    const wake = suspendBrowser(phone);
    const health = `http://127.0.0.1:${await host.forward(server.port)}/health`;
    const connections = async () => (await (await fetch(health)).json()).connections;
    await vi.waitFor(async () => expect(await connections()).toBe(0), { timeout: 60_000, interval: 500 });
    const friend = await open(`${server.url}?room=${code}`);
    await waitForText(friend, 'Waiting for the room');
    wake();
    await waitForPlayers(friend, 2);

    await server.stop('SIGKILL');
    await Promise.all([creator, friend].map((page) => waitForText(page, 'nobody new can join')));
    await serveGame(host, { port: server.port });
    await Promise.all([creator, friend].map((page) => waitForText(page, 'Anyone on your network')));
  });
});
