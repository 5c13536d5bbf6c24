import { expect, test } from 'vitest';
import { OPEN } from '../../../src/net/rollback/seat-spans.ts';
import { RollbackSession } from '../../../src/net/rollback/session.ts';
import { STORE_BYTES, StateStore } from '../../../src/net/rollback/state-store.ts';
import { noisyEngine } from '../any-game.ts';

test('a state that grows to 4 MB stays within the budget, and is still kept far enough back', () => {
  let size = 0;
  const store = new StateStore({ save: () => new Uint8Array(size), checksum: () => 0 }, 600, 240);
  for (let tick = 0; tick <= 640; tick++) {
    size = Math.min(4 * 1024 * 1024, 1000 + tick * 20_000);
    store.save(tick);
    expect(store.bytes).toBeLessThanOrEqual(STORE_BYTES);
  }
  expect([store.stride, store.latest(639, 0), store.latest(640 - 224, 0)]).toEqual([32, 608, 416]);
});

test('a rollback to a tick that was not kept starts from an earlier one, and ends on the same state', () => {
  const game = { ...noisyEngine(2_000_000), tickRate: 60 };
  const session = new RollbackSession(game, { predicted() {}, confirmed() {} });
  session.log.setSpans([{ id: 1, seat: 0, from: 0, end: OPEN, until: OPEN, fills: [] }], 0);
  for (let tick = 0; tick < 10; tick++) session.advance();
  for (let tick = 0; tick < 10; tick++) session.log.append(session.log.tracks[0].queue, [Number(tick >= 5)]);
  expect(session.rollBack()).toBe(10);
  session.confirm(OPEN);
  expect([session.confirmedTick, session.predicted.inspect()]).toEqual([10, session.confirmed.inspect()]);
  expect(session.previous().inspect().tick).toBe(9);
});
