import { expect, test } from 'vitest';
import { tinyGame } from '../../../src/lab/tiny-game.ts';
import { firstDifference, OPEN } from '../../../src/net/rollback/seat-spans.ts';
import { RollbackSession } from '../../../src/net/rollback/session.ts';

const span = (changes = {}) => ({ id: 1, seat: 0, from: 0, end: OPEN, until: OPEN, fills: [], ...changes });

function remotePlayer(predicted = () => {}) {
  const session = new RollbackSession(tinyGame, { predicted, confirmed() {} });
  session.log.setSpans([span()], 0);
  return {
    session,
    arrive: (...commands) => {
      for (const command of commands) session.log.append(session.log.tracks[0].queue, command);
    },
    advance: (ticks) => Array.from({ length: ticks }, () => session.advance()).filter(Boolean).length,
  };
}

test('a late command is predicted without its presses, and goes idle after 15 ticks', () => {
  const { session, arrive } = remotePlayer();
  arrive([127, -127, 0b11, 1000, -50]);
  const at = (tick) => {
    const commands = new Int32Array(40);
    session.log.read(tick, commands);
    return [...commands.subarray(0, 5)];
  };
  expect([at(0), at(15), at(16)]).toEqual([
    [127, -127, 0b11, 1000, -50],
    [127, -127, 0b10, 1000, -50],
    [0, 0, 0, 1000, -50],
  ]);
});

test('a rollback goes back only to the first wrong tick, and not at all after right guesses', () => {
  const { session, arrive, advance } = remotePlayer();
  arrive([5]);
  advance(10);
  arrive([5], [5]);
  expect(session.rollBack()).toBe(0);
  arrive([5], [5], [5], [9]);
  expect(session.rollBack()).toBe(4);
  expect(session.predicted.state[0]).toBe(6 * 5 + 4 * 9);
});

test('a misprediction that arrives while the window is full is corrected, and play goes on', () => {
  const { session, arrive, advance } = remotePlayer();
  expect(advance(600 + 5)).toBe(600);
  arrive([7]);
  expect(session.rollBack()).toBe(600);
  session.confirm(OPEN);
  expect(session.predicted.state[0]).toBe(16 * 7);
  expect(advance(5)).toBe(1);
});

test('an effect that happens wholly inside a resimulation is still shown to the listener', () => {
  const scores = [];
  const { session, arrive, advance } = remotePlayer(({ state }, tick, resimulated) => {
    if (state[2] > 0 && scores.length === 0) scores.push({ tick, resimulated });
  });
  advance(10);
  arrive([], [], [0, 0, 1], []);
  session.rollBack();
  expect(scores).toEqual([{ tick: 3, resimulated: true }]);
});

test('checksums are kept for 10 s of confirmed ticks, and no other tick has one', () => {
  const { session, arrive, advance } = remotePlayer();
  for (let tick = 0; tick < 700; tick++) {
    arrive([tick]);
    advance(1);
    session.confirm(OPEN);
  }
  expect(session.checksumAt(700)).toBe(session.confirmed.checksum() >>> 0);
  expect([100, 99, 701, 200.5, -1].map((tick) => session.checksumAt(tick) !== null)).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});

test('two lists of spans differ from the first tick that they would simulate differently', () => {
  const ended = span({ end: 50, until: 120 });
  expect(firstDifference([span()], [span()], 0)).toBe(OPEN);
  expect(firstDifference([span()], [ended], 0)).toBe(50);
  expect(firstDifference([ended], [span({ end: 50, until: 100 })], 0)).toBe(100);
  expect(firstDifference([ended], [ended, span({ id: 2, from: 300 })], 0)).toBe(300);
  expect(firstDifference([ended], [], 120)).toBe(OPEN);
});
