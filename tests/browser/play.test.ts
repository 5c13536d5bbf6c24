import { describe, expect, it } from 'vitest';
import { seconds } from '../../src/sim/math/fixed.ts';
import { expectAgreement } from '../support/agreement.ts';
import { lacks } from '../support/index.ts';
import { addLag, positionOf, waitTicks } from '../support/page.ts';
import { openGame, statusOf, waitForStatus, waitForText } from '../support/players.ts';
import { startOneOnOne, takeAim } from './one-on-one.ts';
import { hunt } from './play-hunter.ts';

const carelessly = (code) =>
  `${code.slice(0, 3)} - ${code.slice(3)}`.toLowerCase().replaceAll('0', 'o').replaceAll('1', 'i');
const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

describe.skipIf(lacks('chromium'))('two people with keyboards and mice', () => {
  it('join by code, run, freeze one another, roll back and agree', async () => {
    const { hunter, prey } = await startOneOnOne(openGame, carelessly);
    await addLag(hunter);
    const { cursor, tick } = await takeAim(hunter);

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
