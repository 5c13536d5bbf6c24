import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectAgreement } from '../support/agreement.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { createRoom, openUndrawnGame, startMatch, waitForText } from '../support/players.ts';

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
});
