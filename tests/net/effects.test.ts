import { expect, test } from 'vitest';
import { createMemoryNetwork, defineGame, EffectFilter } from '../../src/api/net.ts';
import { EFFECT_KEYS } from '../../src/net/effects.ts';

/** Runs ticks `from` to 20, with these effects by tick, and returns those that are played. */
function run(filter, from, effects) {
  for (let tick = from; tick <= 20; tick++) filter.add(effects[tick] ?? [], tick);
  return filter.takeNew(0).map(({ effect }) => effect);
}
const blast = (x, more = {}) => ({ kind: 'blast', x, ...more });

test.each([
  ['the same', { 10: [blast(1)] }, []],
  ['moved in place and time', { 13: [blast(1.5)] }, []],
  ['joined by an earlier one', { 9: [blast(7)], 10: [blast(1)] }, [blast(7)]],
  ['doubled', { 10: [blast(1), blast(1)] }, [blast(1)]],
  ['of another kind', { 10: [{ kind: 'shot', x: 1 }] }, [{ kind: 'shot', x: 1 }]],
  ["another seat's", { 10: [blast(1, { seat: 2 })] }, [blast(1, { seat: 2 })]],
  ['moved too far', { 19: [blast(1)] }, [blast(1)]],
])('after a rollback, an effect that is %s', (_name, again, played) => {
  const filter = new EffectFilter(5, EFFECT_KEYS);
  expect(run(filter, 1, { 10: [blast(1)] })).toEqual([blast(1)]);
  expect(run(filter, 5, again)).toEqual(played);
});

test('a confirmed effect plays only for a win that really happened', async () => {
  const game = defineGame({
    commandFields: [{ name: 'run', kind: 'axis', bits: 2 }],
    init: () => ({ distance: 0 }),
    step(state, inputs, { emit }) {
      if (!inputs[1]?.run || ++state.distance !== 65) return;
      emit('guess');
      emit('fanfare', { confirmed: true });
    },
  });
  const network = createMemoryNetwork({ link: { roundTripMs: 300 } });
  const host = network.createRoom({ loadGame: () => game });
  await network.runUntil(() => host.phase === 'lobby');
  // The guest stops one tick short, where the host guesses that it runs on, and finishes later.
  const readCommand = (command, tick) => command.set([Number(tick < 64 || tick >= 150)]);
  const guest = network.joinRoom({ loadGame: () => game, readCommand });
  await network.runUntil(() => guest.phase === 'lobby');
  const played = [];
  host.on('effect', (effect, tick) => played.push([effect, tick]));
  host.start(null);
  await network.runUntil(() => host.match?.confirmedTick > 200);
  expect(played).toEqual([
    ['guess', 65],
    ['guess', 151],
    ['fanfare', 151],
  ]);
});
