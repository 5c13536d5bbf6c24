import 'coldsnap/vitest';
import { describe, expect, test } from 'vitest';
import { defineGame, stress, syncTest } from '../../src/api/net.ts';
import { FIELDS, fleet } from '../net/any-game.ts';

/** A flat game of one word. `parts` is called for each simulation. */
const flat = (parts = () => ({}), more = {}) => ({
  commandFields: FIELDS,
  ...more,
  create() {
    const state = new Int32Array(1);
    return { state, step() {}, checksum: () => state[0], describe: () => 'word', ...parts(state) };
  },
});
const hiddenId = flat((state) => {
  let id = 0;
  return {
    step(commands) {
      if (commands[1]) state[0] = ++id;
    },
  };
});

test('a sound game passes every run, and the traps are taken away again', () => {
  const before = [Math.random, Date, performance.now];
  expect(syncTest(fleet(), { ticks: 50, runs: 3 })).toMatchObject({
    ok: true,
    rollbacks: 150,
    seed: 3,
    hazards: [],
  });
  expect([Math.random, Date, performance.now]).toEqual(before);
});

test('a hidden counter behind a press is found, with both values', () => {
  const { ok, mismatch, differences } = syncTest(hiddenId);
  expect([ok, mismatch.fields, differences[0].straight]).toEqual([false, ['word'], 1]);
  expect(differences[0].rolledBack).toBeGreaterThan(1);
});

test('a random number in create is found at tick 0, with its line', () => {
  const { mismatch, hazards } = syncTest(flat((state) => void state.fill(Math.random() * 1e9)));
  expect(mismatch).toEqual({ tick: 0, fields: ['word'] });
  expect(hazards).toEqual([
    { call: 'Math.random', at: expect.stringMatching(/^\S+sync-test\.test\.ts:\d+:\d+$/) },
  ]);
});

test.each([
  ['Math.atan2', () => Math.atan2(1, 2)],
  ['Date.now', () => Date.now()],
  ['new Date', () => new Date()],
  ['performance.now', () => performance.now()],
  ['process.hrtime.bigint', () => process.hrtime.bigint()],
  ['crypto.randomUUID', () => crypto.randomUUID()],
])('%s is a hazard, even if it changes nothing', (call, flaw) => {
  expect(syncTest(fleet({ flaw }), { ticks: 2 })).toMatchObject({
    ok: false,
    mismatch: null,
    hazards: [{ call }],
  });
});

test('a bug that needs someone to leave, or a certain input, is reached', () => {
  let leavers = 0;
  const onLeaving = (state, inputs) => Object.assign(state, !inputs[0] && { leavers: ++leavers });
  expect(syncTest(fleet({ flaw: onLeaving, seats: 2 })).mismatch.fields).toEqual(['leavers']);
  const onReverse = fleet({
    flaw: (state, [input]) => Object.assign(state, input?.turn === -2 && { odd: ++leavers }),
  });
  expect(syncTest(onReverse, { ticks: 50 }).ok).toBe(true);
  expect(syncTest(onReverse, { input: () => (command) => command.set([-2]) }).mismatch.tick).toBe(1);
});

test('a game gets its setup, and each seed other random numbers', () => {
  const seen = new Set();
  const extra = ({ setup, random }) => void seen.add(`${setup.level} ${random()}`);
  syncTest(fleet({ extra }), { setup: { level: 3 }, ticks: 1, runs: 2, seed: 0 });
  expect([...seen].map((text) => text[0])).toEqual(['3', '3']);
});

describe('bad input is named', () => {
  test.each([
    [{ depth: 0 }, 'depth must be 1 to 600, not 0'],
    [{ players: 12 }, 'players must be 1 to 8, not 12'],
    [{ ticks: '9' }, 'ticks must be 1 to 10000000, not "9"'],
    [{ input: 1 }, 'input must be a function'],
  ])('syncTest with %j', (options, message) => expect(() => syncTest(flat(), options)).toThrow(message));

  test.each([
    [{ faults: 'choas' }, 'faults must be one of none, drop, minority, chaos, not "choas"'],
    [{ peers: 12 }, 'peers must be 2 to 8, not 12'],
    [{ link: { lossPercent: 101 } }, 'link.lossPercent must be 0 to 100'],
  ])('stress with %j', (options, message) =>
    expect(() => stress({ game: flat(), ...options })).toThrow(message),
  );

  test.each([
    [
      'must be one of axis, buttons, angle, value, not "button"',
      flat(undefined, { commandFields: [{ name: 'a', kind: 'button', bits: 1 }] }),
    ],
    ['must be an Int32Array, not a Float64Array', flat(() => ({ state: new Float64Array(1) }))],
    ['checksum never changes', flat(() => ({ checksum: () => 7 }))],
    ['seats must be 1 to 16, not 17', flat(undefined, { seats: 17 })],
    ['tickRate must be 10 to 120, not 5', flat(undefined, { tickRate: 5 })],
    [
      'must be a function, not undefined',
      { commandFields: FIELDS, create: () => ({ step() {}, save() {} }) },
    ],
    [
      'init must return an object, not undefined',
      defineGame({ commandFields: FIELDS, init() {}, step() {} }),
    ],
    ['a list of commandFields', undefined],
  ])('a game: %s', (message, game) => {
    expect(() => syncTest(game)).toThrow(message);
    expect(() => stress({ game })).toThrow(message);
  });
});

test("the matchers' failures name the field", () => {
  expect(() => expect(hiddenId).toBeDeterministic()).toThrow(/straight +rolled back\n +word +1 +\d/);
  const random = fleet({ flaw: (state) => Object.assign(state, { luck: Math.random() }) });
  expect(() => expect(random).toSurviveRollback({ runs: 1 })).toThrow(
    /first differ at tick 1:.*luck +0\.\d+ +0\.\d+/s,
  );
  expect(random).not.toBeDeterministic();
});
