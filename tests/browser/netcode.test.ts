import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectAgreement } from '../support/agreement.ts';
import { Host, hidePage, killBrowser, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { addLag } from '../support/page.ts';
import {
  createRoom,
  openUndrawnGame,
  startMatch,
  statusOf,
  waitForHumans,
  waitForStatus,
  waitForText,
} from '../support/players.ts';

const seatOf = async (page) => (await statusOf(page)).seat;

// One match, which each test leaves running for the next.
describe.skipIf(lacks('chromium'))('a match in real browsers', () => {
  let host, server, link, creatorsBrowser, browser, creator, second, third;

  beforeAll(async () => {
    host = await Host.open();
    server = await serveGame(host);
    [creatorsBrowser, browser] = await Promise.all([launchBrowser(host), launchBrowser(host)]);
    creator = await openUndrawnGame(creatorsBrowser, server.url);
    link = `${server.lanUrl}?room=${await createRoom(creator)}`;
    second = await openUndrawnGame(browser, link);
    await startMatch([creator, second]);
  });
  afterAll(() => host.close());

  /** Every page sees all of them playing, each in a seat of its own, and they agree. */
  async function expectPlayingTogether(...pages) {
    await Promise.all(pages.map((page) => waitForHumans(page, pages.length)));
    await expectAgreement(pages);
    expect(new Set(await Promise.all(pages.map(seatOf))).size).toBe(pages.length);
  }

  test('takes in a late player, in place of a bot', async () => {
    const before = await statusOf(creator);
    third = await openUndrawnGame(browser, link);
    await expectPlayingTogether(creator, second, third);
    expect(before.players[await seatOf(third)].bot).toBe(true);
  });

  test('gives a reloaded page its own seat and name back', async () => {
    const { seat, players } = await statusOf(second);
    await second.reload();
    await expectPlayingTogether(creator, second, third);
    expect(await seatOf(second)).toBe(seat);
    expect((await statusOf(creator)).players[seat].name).toBe(players[seat].name);
  });

  test('seats a duplicated tab apart from its original', async () => {
    const seat = await seatOf(second);
    // Duplicating a tab copies its sessionStorage.
    const storage = await second.evaluate(() => ({ ...sessionStorage }));
    expect(storage).not.toEqual({});
    const prepare = (page) =>
      page.evaluateOnNewDocument((copy) => Object.assign(sessionStorage, copy), storage);
    const duplicate = await openUndrawnGame(browser, second.url(), { prepare });
    await expectPlayingTogether(creator, second, third, duplicate);
    expect(await seatOf(second)).toBe(seat);
    await duplicate.close();
    await expectPlayingTogether(creator, second, third);
  });

  test('keeps a hidden tab in its seat, and up to date', async () => {
    await hidePage(third);
    const { seat, tick } = await statusOf(third);
    const later = await waitForStatus(creator, ({ confirmedTick }, from) => confirmedTick > from + 240, tick);
    expect(later.players[seat].bot).toBe(false);
    await expectPlayingTogether(creator, second, third);
    expect(await third.evaluate(() => document.hidden)).toBe(true);
  });

  test('goes on without the signalling server', async () => {
    await server.stop('SIGKILL');
    await expectPlayingTogether(creator, second, third);
    server = await serveGame(host, { port: server.port });
    await expectPlayingTogether(creator, second, third);
  });

  test("goes on when the creator's browser is killed, and the code still lets people in", async () => {
    const seat = await seatOf(creator);
    await killBrowser(creatorsBrowser);
    await expectPlayingTogether(second, third);
    expect((await statusOf(second)).players[seat].bot).toBe(true);
    await expectPlayingTogether(second, third, await openUndrawnGame(browser, link));
    // While the server was down, the pages could reach neither its socket nor the code that loads on demand.
    const isOfDeadServer = (error) => /WebSocket|ERR_CONNECTION_REFUSED/.test(error);
    expect([...second.errors, ...third.errors].filter((error) => !isOfDeadServer(error))).toEqual([]);
  });
});

describe.skipIf(lacks('chromium', 'namespaces', 'nft'))('two players on a bad network', () => {
  let host, creator, pages;

  beforeAll(async () => {
    host = await Host.open();
    // The relay would carry the match round the fault.
    const [server, browser] = await Promise.all([
      serveGame(host, { flags: ['--no-relay'] }),
      launchBrowser(host),
    ]);
    creator = await openUndrawnGame(browser, server.url);
    pages = [creator, await openUndrawnGame(browser, `${server.url}?room=${await createRoom(creator)}`)];
    await startMatch(pages);
  });
  afterAll(() => host.close());

  test('agree with 10% of UDP dropped', async () => {
    await addLag(creator);
    const dropped = host.dropUdp(10);
    const seen = [];
    for (const key of 'wadswadswadswadswadswadswads') {
      await Promise.all(pages.map((page) => page.keyboard.down(key)));
      await sleep(key === 'w' ? 400 : 100);
      await Promise.all(pages.map((page) => page.keyboard.up(key)));
      seen.push((await statusOf(creator)).players);
    }
    await expectAgreement(pages);

    const [after, guest] = await Promise.all(pages.map(statusOf));
    expect(dropped()).toBeGreaterThan(30);
    expect(after.rollbacks + guest.rollbacks).toBeGreaterThan(0);
    for (const { seat } of [after, guest]) {
      expect(after.players[seat].bot).toBe(false);
      // The warm-up's end puts everyone on a spawn point, which would make two places.
      expect(new Set(seen.map((players) => `${players[seat].position}`)).size).toBeGreaterThan(2);
    }
  });

  test('each play on while it is down, and then come together in their own seats', async () => {
    const seats = await Promise.all(pages.map(seatOf));
    host.dropUdp(100);
    await Promise.all(pages.map((page) => waitForHumans(page, 1)));
    host.dropUdp(0);
    // The host is a quorum of two, so it is the guest who went on alone.
    await Promise.all(
      pages.map((page) => waitForText(page, page === creator ? 'is back' : 'is whole again')),
    );
    await Promise.all(pages.map((page) => waitForHumans(page, 2)));
    await expectAgreement(pages);
    expect(await Promise.all(pages.map(seatOf))).toEqual(seats);
  });
});
