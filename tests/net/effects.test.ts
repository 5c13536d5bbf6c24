import { expect, test } from 'vitest';
import { EffectFilter } from '../../src/net/effects.ts';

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
  const filter = new EffectFilter(5);
  expect(run(filter, 1, { 10: [blast(1)] })).toEqual([blast(1)]);
  expect(run(filter, 5, again)).toEqual(played);
});
