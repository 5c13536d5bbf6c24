import { expect, test } from 'vitest';
import { createMemoryNetwork, defineGame, syncTest } from '../../src/api/net.ts';

const commandFields = [{ name: 'a', kind: 'buttons', bits: 1 }];
const gameOf = (step, init = () => ({ seed: 1, list: [3, 1, 2] })) =>
  defineGame({ commandFields, seats: 2, init, step });
const ownRandom = (state) => {
  state.seed = (state.seed * 48_271) % 0x7fff_ffff;
  return state.seed / 0x7fff_ffff;
};
const SORT = 'sort with a random comparator';

test.each([
  [SORT, (state, _, { random }) => state.list.sort(() => random() - 0.5)],
  [SORT, (state) => state.list.toSorted(() => ownRandom(state) - 0.5)],
  [SORT, (_state, _, { random }) => Int8Array.of(1, 2).sort(() => random() - 0.5)],
  ['setTimeout', () => setTimeout(() => {})],
  ['queueMicrotask', () => queueMicrotask(() => {})],
  ['Promise.then', () => Promise.resolve().catch(() => {})],
  ['String.localeCompare', () => 'a'.localeCompare('B')],
  ['Number.toLocaleString', () => (1234.5).toLocaleString()],
  ['Intl.Collator.compare', () => ['a', 'B'].sort((a, b) => new Intl.Collator().compare(a, b))],
  ['Intl.DateTimeFormat.format', () => Intl.DateTimeFormat('en').format(0)],
  ['Date.getHours', () => new Date(0).getHours()],
  ['new Date in local time', () => new Date(2020, 1, 1)],
  ['Date.parse', () => Date.parse('2020-01-01T10:00')],
])('%s is trapped, with its line', (call, step) => {
  const { ok, hazards } = syncTest(gameOf(step), { ticks: 5 });
  expect([ok, hazards]).toEqual([false, [{ call, at: expect.stringMatching(/hazards\.test\.ts:\d+:\d+$/) }]]);
});

test('a deck that is shuffled by sort in init is trapped', () => {
  const init = ({ random }) => ({ deck: [1, 2, 3, 4].sort(() => random() - 0.5) });
  expect(
    syncTest(
      gameOf(() => {}, init),
      { ticks: 1 },
    ).hazards.map(({ call }) => call),
  ).toEqual([SORT]);
});

test('a sound game is not blamed for sorting, logging, UTC or a locale that it names', () => {
  const step = (state, _, { random, tick }) => {
    const keyed = state.list.map((item) => [random(), item]);
    state.list = keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
    state.list.sort((a, b) => {
      state.seed++;
      return a - b;
    });
    state.seed = 0;
    if (tick === 0) console.debug('');
    state.text = [
      'a'.localeCompare('B', 'en'),
      new Intl.NumberFormat('en').format(1),
      new Date('2020-01-01').getUTCHours(),
      Date.parse('2020-01-01T10:00+01:00'),
    ].join();
  };
  expect(syncTest(gameOf(step), { ticks: 20 })).toMatchObject({ ok: true, hazards: [] });
});

test('the report says how much was idle, and which fields never changed', () => {
  const init = () => ({ count: 0, lives: 3, ships: [{ x: 0, hull: 5 }] });
  const step = (state, _, { tick }) => tick % 4 === 0 && Object.assign(state.ships[0], { x: ++state.count });
  expect(syncTest(gameOf(step, init), { ticks: 40 })).toMatchObject({
    idleShare: 0.75,
    unchangedFields: ['lives', 'ships.length', 'ships[].hull'],
  });
});

test('runs take turns at restless, held and idle input', () => {
  const shares = [1, 2, 3].map((seed) => {
    const game = defineGame({
      commandFields: [{ name: 'x', kind: 'axis', bits: 8 }],
      init: () => ({ last: [] }),
      step: (state, inputs) => Object.assign(state, { last: inputs.map((input) => input?.x ?? 0) }),
    });
    return syncTest(game, { seed }).idleShare;
  });
  expect([shares[0] < 0.8, shares[1] > 0.85, shares[2] > 0.85]).toEqual([true, true, true]);
});

test('when one peer skips random() for a muted sound, both reports lead to that line', async () => {
  const gameFor = (isMuted) =>
    gameOf((state, _, { random, tick, emit }) => {
      state.seed = random();
      if (tick === 60 && !isMuted) emit({ pitch: random() });
    });
  const network = createMemoryNetwork();
  const reports = [];
  for (const [enter, isMuted] of [
    ['createRoom', false],
    ['joinRoom', true],
  ]) {
    const room = network[enter]({ loadGame: () => gameFor(isMuted) });
    room.on('desync', (report) => reports.splice(Number(isMuted), 0, report));
    room.on('member', () => room.start(null));
    await network.runUntil(() => room.me);
  }
  await network.runUntil(() => reports.length === 2);
  const line = { name: expect.stringMatching(/^random\(\) at .*hazards\.test\.ts:\d+:\d+$/) };
  expect(reports.map(({ tick, fields }) => [tick, fields[0], fields.at(-1)])).toMatchObject([
    [61, { ...line, local: 1, remote: 0 }, { ...line, local: 1, remote: 1 }],
    [61, { ...line, local: 0, remote: 1 }, { ...line, local: 1, remote: 1 }],
  ]);
});
