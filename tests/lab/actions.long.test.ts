// The checker on actions, with bugs planted for it to find.

import { afterEach, expect, test, vi } from 'vitest';
import { stress } from '../../src/api/net.ts';
import { ExtrasLog } from '../../src/net/rollback/extras-log.ts';
import { InputQueue } from '../../src/net/rollback/input-queue.ts';
import { Outbox } from '../../src/net/rollback/outbox.ts';
import { fleet } from '../net/any-game.ts';

const mix = (state, value) => Object.assign(state, { sum: (Math.imul(state.sum, 31) + value) | 0 });
const game = fleet({
  seats: 6,
  extra: ({ players }) => ({ sum: players.filter(Boolean).length }),
  actions: { add: (state, { x }, { seat }) => mix(state, 8 * x + seat) },
  flaw: (state, _, { players }) => mix(state, players.filter((player) => player?.data?.ready).length),
});
const chaos = (runs) => stress({ game, faults: 'chaos', peers: 3, seconds: 20, runs }).failures;

afterEach(() => vi.restoreAllMocks());

test('actions, data and local players outlive chaos', () => {
  expect(chaos(6)).toEqual([]);
});

function plant(prototype, method, alter) {
  const original = prototype[method];
  vi.spyOn(prototype, method).mockImplementation(function (...values) {
    return alter(original.apply(this, values));
  });
}

const spoil = (action) => ({ ...action, payload: action.payload.with(0, ~action.payload[0]) });

test.each([
  ['twice', (actions) => actions.flatMap((action) => (action.id % 16 === 0 ? [action, action] : action))],
  ['out of order', (actions) => actions.filter(({ id }) => id % 16 !== 0)],
  ['never asked for', (actions) => actions.map(spoil)],
  ['had not run', () => []],
])('a sender whose actions go wrong is caught: %s', (reason, alter) => {
  plant(Outbox.prototype, 'take', alter);
  const input = (_seat, _random, player) => (_command, _simulation, tick) =>
    tick < 60 && player.act('add', { x: 1 });
  expect(stress({ game, input, seconds: 1, runs: 1 }).failures[0].reason).toMatch(reason);
});

test('actions that are dropped with a filled command are caught', () => {
  const { actionsIn } = InputQueue.prototype;
  const { at } = ExtrasLog.prototype;
  vi.spyOn(ExtrasLog.prototype, 'at').mockImplementation(function (tick) {
    InputQueue.prototype.actionsIn = function (from, until) {
      return actionsIn.call(this, Math.max(from, tick), until);
    };
    const extras = at.call(this, tick);
    InputQueue.prototype.actionsIn = actionsIn;
    return extras;
  });
  expect(stress({ game, faults: 'minority', peers: 3, seconds: 30 }).failures[0].reason).toMatch(
    'out of order',
  );
});
