import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { buildPage, Host, hidePage, lacks, launchBrowser, openPage, serveGame } from '../support/index.ts';

describe.skipIf(lacks('chromium'))('the PeerJS transport', () => {
  let host, site, server, browser;

  beforeAll(async () => {
    host = await Host.open();
    site = await buildPage(host, fileURLToPath(new URL('transport-page', import.meta.url)));
    server = await serveGame(host, { site });
    browser = await launchBrowser(host);
  });
  afterAll(() => host.close());

  const until = (page, condition) => page.waitForFunction(condition, { polling: 50 });
  const idOf = (page) => page.evaluate('transport.id');

  async function enter(room, url = server.url) {
    const page = await openPage(browser, `${url}?room=${room}`);
    await until(page, 'window.transport');
    return page;
  }

  async function claim(page, outcome = 'claimed') {
    await page.evaluate('claim()');
    await until(page, `seen.claims.includes('${outcome}')`);
    return page;
  }

  async function linkedPair(room, url = server.url) {
    const owner = await claim(await enter(room, url));
    const guest = await enter(room, url);
    expect(await guest.evaluate(`dial('code')`)).toBe(await idOf(owner));
    return { owner, guest };
  }

  async function expectDelivery(from, to) {
    await from.evaluate('seen.links[0].sendReliable(new Uint8Array(100_000).fill(7))');
    await until(to, 'seen.messages.some(({ first, length }) => first === 7 && length === 100_000)');
  }

  test.concurrent('a link made through the code knows both real ids, and outlives the code', async () => {
    const { owner, guest } = await linkedPair('A');
    expect(await owner.evaluate('seen.links[0].peerId')).toBe(await idOf(guest));
    await until(guest, `seen.links[0].route === 'direct'`);

    await claim(guest, 'taken');
    await owner.evaluate('transport.releaseCode()');
    await until(guest, `seen.claims.includes('claimed')`);
    await expectDelivery(owner, guest);
    expect(await owner.evaluate(`dial('code')`)).toBe(await idOf(guest));
    expect([...owner.errors, ...guest.errors]).toEqual([]);
  });

  test.concurrent('an unclaimed code, an absent peer and an id of another room are not found', async () => {
    const page = await enter('B');
    const targets = ['code', { peerId: 'coldsnap-B-nobody' }, { peerId: 'coldsnap-A' }, { peerId: '' }];
    const results = await page.evaluate((all) => Promise.all(all.map(dial)), targets);
    expect(results).toEqual(targets.map(() => 'not-found'));
  });

  test.concurrent('last words arrive before the close, and only the other end is told of it', async () => {
    const { owner, guest } = await linkedPair('C');
    await owner.evaluate('seen.links[0].sendReliable(new Uint8Array(100_000)), transport.close()');
    await until(guest, 'seen.closes === 1');
    expect(await guest.evaluate('seen.messages')).toEqual([{ first: 0, length: 100_000 }]);
    expect(await owner.evaluate('seen.closes')).toBe(0);
  });

  test.concurrent('a page that is left frees the code and closes its links', async () => {
    const { owner, guest } = await linkedPair('D');
    await owner.goto('about:blank');
    await until(guest, 'seen.closes === 1');
    expect(await guest.evaluate(`dial('code')`)).toBe('not-found');
  });

  test.concurrent('links outlive the signalling server, and the code works again when it returns', async () => {
    const mortal = await serveGame(host, { site });
    const { owner, guest } = await linkedPair('E', mortal.url);
    await mortal.stop('SIGKILL');
    await until(owner, `seen.claims.at(-1) === 'signalling-unreachable'`);
    expect(await guest.evaluate(`dial('code')`)).toBe('signalling-unreachable');
    await expectDelivery(guest, owner);

    await serveGame(host, { site, port: mortal.port });
    await until(owner, `seen.claims.at(-1) === 'claimed'`);
    await until(guest, `dial('code').then((id) => id === '${await idOf(owner)}')`);
    expect(await guest.evaluate('seen.closes')).toBe(0);
  });

  test.concurrent('a hidden tab keeps its code for longer than the server waits on a silent one', async () => {
    const owner = await claim(await enter('F'));
    await hidePage(owner);
    await sleep(12_000);
    expect(await owner.evaluate('seen.claims')).toEqual(['claimed']);
  });

  test.concurrent('links made after ten minutes use fresh ICE servers', async () => {
    await claim(await enter('H'));
    const guest = await enter('H');
    const urls = [`stun:127.0.0.1:${await host.freePort()}`];
    await guest.evaluate(
      (fresh) => {
        window.freshIceServers = fresh;
        const now = performance.now.bind(performance);
        performance.now = () => now() + 10 * 60_000;
      },
      [{ urls }],
    );
    await until(guest, 'seen.refreshes === 1');
    await until(guest, `dial('code').then(() => seen.links.length > 0)`);
    const inUse = await guest.evaluate(
      'seen.links[0].direct.current.connection.peerConnection.getConfiguration().iceServers',
    );
    expect(inUse).toMatchObject([{ urls }]);
  });

  test.skipIf(lacks('namespaces', 'nft'))(
    'the lossy channel never retransmits, and the reliable one does',
    async () => {
      const { owner, guest } = await linkedPair('G');
      const dropped = host.dropUdp(100);
      await guest.evaluate(
        'seen.links[0].sendLossy(new Uint8Array([1])), seen.links[0].sendReliable(new Uint8Array([2]))',
      );
      await sleep(300);
      expect(dropped()).toBeGreaterThan(0);
      host.dropUdp(0);
      await until(owner, 'seen.messages.length > 0');
      await guest.evaluate('seen.links[0].sendLossy(new Uint8Array([3]))');
      await until(owner, 'seen.messages.at(-1).first === 3');
      expect(await owner.evaluate('seen.messages.map(({ first }) => first)')).toEqual([2, 3]);
    },
  );
});
