import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { expectAgreement } from '../support/agreement.ts';
import {
  buildSite,
  Host,
  lacks,
  launchBrowser,
  SHOW_ADDRESSES,
  serveGame,
  serveStaticSite,
  serveStockSignalling,
} from '../support/index.ts';
import { createRoom, openUndrawnGame, startMatch, waitForHumans, waitForText } from '../support/players.ts';

// One match, which the first test leaves running for the second.
describe.skipIf(lacks('chromium', 'namespaces', 'nft'))('two players with all UDP dropped', () => {
  let hub, homes, pages;

  beforeAll(async () => {
    hub = await Host.open();
    homes = [await hub.addNeighbour(), await hub.addNeighbour()];
    for (const home of homes) home.dropUdp(100);
    const [{ lanUrl }, ...browsers] = await Promise.all([
      serveGame(hub),
      ...homes.map((home) => launchBrowser(home)),
    ]);
    const creator = await openUndrawnGame(browsers[0], lanUrl);
    pages = [creator, await openUndrawnGame(browsers[1], `${lanUrl}?room=${await createRoom(creator)}`)];
  });
  afterAll(() => hub.close());

  test('play through a server that was given no flag, and the lobby says so', async () => {
    await Promise.all(pages.map((page) => waitForText(page, 'relayed')));
    await startMatch(pages);
    await expectAgreement(pages);
    expect(pages.flatMap((page) => page.errors)).toEqual([]);
  });

  test('keep their seats throughout, when first one and then the other changes address', async () => {
    const watchSeats = () => {
      window.humans = new Set();
      setInterval(() => humans.add(coldsnap.status().players.filter(({ bot }) => !bot).length), 50);
    };
    await Promise.all(pages.map((page) => page.evaluate(watchSeats)));
    for (const home of homes) {
      home.changeAddress();
      await expectAgreement(pages);
      await Promise.all(pages.map((page) => waitForHumans(page, 2)));
    }
    for (const page of pages) expect(await page.evaluate('[...humans]')).toEqual([2]);
  });
});

describe.skipIf(lacks('chromium', 'namespaces'))('on a static site, which has no relay', () => {
  test('a player who cannot reach the host joins and plays through another member', async () => {
    const hub = await Host.open();
    onTestFinished(() => hub.close());
    const places = [await hub.addNeighbour(), hub, await hub.addNeighbour()];
    const browsers = await Promise.all(
      places.map((place) => launchBrowser(place, 'chromium', [SHOW_ADDRESSES])),
    );
    const { url: signalling } = await serveStockSignalling(hub);
    const url = await serveStaticSite(hub, await buildSite(hub), { signalling });
    const creator = await openUndrawnGame(browsers[0], url);
    const link = `${url}?room=${await createRoom(creator)}`;
    const member = await openUndrawnGame(browsers[1], link);
    await waitForText(creator, 'direct');
    const pages = [creator, member, await openUndrawnGame(browsers[2], link)];
    await waitForText(creator, 'through a friend');
    await startMatch(pages);
    await expectAgreement(pages);
    await Promise.all(pages.map((page) => waitForHumans(page, 3)));
  });
});
