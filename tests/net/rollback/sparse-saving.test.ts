import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tinyGame } from '../../../src/lab/tiny-game.ts';
import { OPEN } from '../../../src/net/rollback/seat-spans.ts';
import { RollbackSession } from '../../../src/net/rollback/session.ts';
import { checksumOf } from '../../../src/net/state/saved-state.ts';
import { fleet, noisyEngine } from '../any-game.ts';

function twoPlayers(game, stillSeat) {
  const session = new RollbackSession(game, { predicted() {}, confirmed() {} });
  session.log.setSpans(
    [0, 1].map((id) => ({ id, seat: id, from: 0, end: OPEN, until: OPEN, fills: [] })),
    0,
  );
  const arrive = (seat) => {
    const { queue } = session.log.tracks[seat];
    session.log.append(queue, [seat === stillSeat ? 0 : (queue.next % 3) - 1]);
  };
  return { session, arrive };
}

/** Seat 0's commands come 8 ticks late, and seat 1's, which never change, `lateTicks` late. */
function countWork(lateTicks) {
  const engine = { ...noisyEngine(64), tickRate: 60 };
  let saves = 0;
  const create = () => {
    const simulation = engine.create();
    return { ...simulation, save: () => ++saves && simulation.save() };
  };
  const { session, arrive } = twoPlayers({ ...engine, create }, 1);
  const frames = Array.from({ length: 400 }, (_, tick) => {
    saves = 0;
    if (tick >= 8) arrive(0);
    if (tick >= lateTicks) arrive(1);
    const depth = session.rollBack();
    session.advance();
    session.confirm(OPEN);
    session.previous();
    return { saves, depth };
  });
  return ['saves', 'depth'].map((figure) => Math.max(...frames.slice(20).map((frame) => frame[figure])));
}

test('a frame that rolls back 8 ticks saves an engine at most twice, even for a view that interpolates', () => {
  expect(countWork(8)).toEqual([2, 8]);
});

test.each([16, Infinity])(
  'a player who is %d ticks late hardly deepens the rollbacks that another causes',
  (lateTicks) => {
    const [saves, depth] = countWork(lateTicks);
    expect(saves).toBeLessThanOrEqual(2);
    expect(depth).toBeLessThanOrEqual(12);
  },
);

test.each([
  ['ordinary data', fleet()],
  ['an engine', { ...noisyEngine(64), tickRate: 60 }],
  ['a flat state', tinyGame],
])('however commands arrive, the present and the tick before are those of a straight run: %s', (_, game) => {
  const burst = fc.oneof({ weight: 4, arbitrary: fc.nat(2) }, { weight: 1, arbitrary: fc.nat(40) });
  const frames = fc.array(fc.tuple(burst, burst, burst, fc.boolean()), { maxLength: 25, size: 'max' });
  const agrees = fc.property(frames, (list) => {
    const { session, arrive } = twoPlayers(game);
    for (const [first, second, ticks, looksBack] of list) {
      for (let left = first; left > 0; left--) arrive(0);
      for (let left = second; left > 0; left--) arrive(1);
      session.rollBack();
      for (let left = ticks; left > 0; left--) session.advance();
      session.confirm(OPEN);
      const straight = session.game.create();
      const commands = session.game.createCommands();
      const step = (tick) => straight.step(commands, session.log.read(tick, commands));
      for (let tick = 0; tick < session.tick - 1; tick++) step(tick);
      if (looksBack) expect(checksumOf(session.previous())).toBe(checksumOf(straight));
      if (session.tick > 0) step(session.tick - 1);
      expect(checksumOf(session.predicted)).toBe(checksumOf(straight));
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: 40 });
});
