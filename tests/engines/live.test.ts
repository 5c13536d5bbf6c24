import { expect, onTestFinished, test } from 'vitest';
import { expectAgreement } from '../support/agreement.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { addLag, waitTicks } from '../support/page.ts';
import { createRoom, openUndrawnGame, startMatch, statusOf } from '../support/players.ts';

/** Warm-up, the countdown, and time for the bots to meet. */
const MATCH_TICKS = 1200;
const KEYS = ['KeyW', ' ', 'ArrowLeft', 'KeyD', 'ShiftLeft', 'KeyE', 'KeyA'] as const;

test.skipIf(lacks('chromium', 'firefox', 'namespaces'))(
  'a live match between Chromium and Firefox has no desync',
  async () => {
    const host = await Host.open();
    onTestFinished(() => host.close());
    const game = await serveGame(host);
    const [chromium, firefox] = await Promise.all([
      launchBrowser(host, 'chromium'),
      launchBrowser(host, 'firefox'),
    ]);
    const creator = await openUndrawnGame(chromium, game.url);
    const guest = await openUndrawnGame(firefox, `${game.url}?room=${await createRoom(creator)}`);
    const pages = [creator, guest];
    await startMatch(pages);
    await addLag(creator);

    for (let turn = 0; (await statusOf(creator)).confirmedTick < MATCH_TICKS; turn++) {
      const keyOf = (at) => KEYS[(turn + 3 * at) % KEYS.length];
      await Promise.all(pages.map((page, at) => page.keyboard.down(keyOf(at))));
      await waitTicks(creator, 30);
      await Promise.all(pages.map((page, at) => page.keyboard.up(keyOf(at))));
    }

    await expectAgreement(pages);
    for (const page of pages) {
      expect((await statusOf(page)).rollbacks).toBeGreaterThan(0);
      expect(page.errors).toEqual([]);
    }
  },
);
