import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { seconds } from '../../src/sim/math/fixed.ts';
import { createRules } from '../../src/sim/rules.ts';
import { expectAgreement } from '../support/agreement.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { addLag, enterCode, pick, positionOf, waitTicks } from '../support/page.ts';
import {
  createRoom,
  openGame,
  startMatch,
  statusOf,
  waitForStatus,
  waitForText,
} from '../support/players.ts';
import { hunt } from './play-hunter.ts';

const { warmupTicks, countdownTicks } = createRules();
const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

describe.skipIf(lacks('chromium'))('two people with keyboards and mice', () => {
  let host;
  beforeAll(async () => {
    host = await Host.open();
  });
  afterAll(() => host?.close());

  it('join by code, run, freeze one another, roll back and agree', async () => {
    const game = await serveGame(host);
    const browsers = await Promise.all([launchBrowser(host), launchBrowser(host)]);
    const [hunter, prey] = await Promise.all(browsers.map((browser) => openGame(browser, game.url)));
    const code = await createRoom(hunter);
    await enterCode(
      prey,
      `${code.slice(0, 3)} - ${code.slice(3)}`.toLowerCase().replaceAll('0', 'o').replaceAll('1', 'i'),
    );
    await waitForText(hunter, 'direct');
    await pick(hunter, 'Team size', '1');
    await startMatch([hunter, prey]);

    await addLag(hunter);
    const cursor = { x: 440, y: 160 };
    await hunter.mouse.click(cursor.x, cursor.y);
    await hunter.waitForFunction(() => document.pointerLockElement, { polling: 100 });
    await hunter.mouse.move(cursor.x, ++cursor.y);

    const { tick } = await waitForStatus(
      hunter,
      ({ tick }, start) => tick > start,
      warmupTicks + countdownTicks,
    );
    const starts = await Promise.all([hunter, prey].map(positionOf));
    await prey.keyboard.down('KeyW');
    await waitTicks(prey, 10);
    await prey.keyboard.up('KeyW');
    await waitTicks(prey, 30);
    expect(distance(await positionOf(prey), starts[1])).toBeGreaterThan(30);

    // Looking round gives the hunter something to mispredict.
    await prey.keyboard.down('ArrowLeft');
    const frozen = waitForStatus(prey, ({ seat, players }) => players[seat].frozen);
    const [seen] = await Promise.all([frozen, hunt(hunter, cursor, tick + seconds(60))]);
    expect(seen.players.map((player) => [player.bot, player.frozen])).toEqual([
      [false, false],
      [false, true],
    ]);
    expect(distance(seen.players[0].position, starts[0])).toBeGreaterThan(1000);
    expect(seen.rollbacks).toBeGreaterThan(0);
    expect((await statusOf(hunter)).rollbacks).toBeGreaterThan(0);
    await waitForText(hunter, 'B/s out');

    await waitForStatus(prey, ({ players }) => players.every((player) => !player.frozen));
    await expectAgreement([hunter, prey]);
    expect([...hunter.errors, ...prey.errors]).toEqual([]);
  });
});
