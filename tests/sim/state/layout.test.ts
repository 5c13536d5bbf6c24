import { expect, test } from 'vitest';
import { createRules } from '../../../src/sim/rules.ts';
import { Layout } from '../../../src/sim/state/layout.ts';
import { bind, wordCount } from '../../../src/sim/state/shape.ts';
import { stage } from '../stage.ts';

function stateOf(shape) {
  const words = new Int32Array(wordCount(shape));
  return { words, view: bind(shape, words), layout: new Layout(shape) };
}

test('a difference is named by its field', () => {
  const { world } = stage();
  const before = world.words.slice();
  world.players[2].velocity.z = 7;
  expect(world.layout.differences(before, world.words)).toEqual([
    { field: 'players[2].velocity.z', left: 0, right: 7 },
  ]);
});

test('checksums and snapshots outlive fields being moved or added', () => {
  const old = stateOf({ score: 'int', place: 'vector' });
  const newer = stateOf({ extra: 2, place: 'vector', score: 'int' });
  old.view.score = 3;
  old.view.place.set(1, -2, 0);
  newer.layout.load(newer.words, old.layout.save(old.words));
  expect([newer.view.score, newer.view.place.y]).toEqual([3, -2]);
  expect(newer.layout.checksum(newer.words)).toBe(old.layout.checksum(old.words));
});

test('a change to any one word changes the checksum', () => {
  const { world } = stage();
  const before = world.checksum();
  const unnoticed = world.layout.names.filter((_, at) => {
    world.words[at] ^= 1;
    const after = world.checksum();
    world.words[at] ^= 1;
    return after === before;
  });
  expect(unnoticed).toEqual([]);
});

test('a bad snapshot is refused by field, and changes nothing', () => {
  const { words, layout, view } = stateOf({ score: 'int' });
  view.score = 5;
  expect(() => layout.load(words, { scroe: 1 })).toThrow('unknown field "scroe"');
  expect(() => layout.load(words, { score: 1.5 })).toThrow('"score" is not a 32-bit integer');
  expect(view.score).toBe(5);
});

test('bad rules are refused by name', () => {
  expect(() => createRules({ teamSize: 5 })).toThrow('teamSize must be a whole number from 1 to 4');
  expect(() => createRules({ gravity: '800' })).toThrow('gravity');
  expect(() => createRules({ toString: 1 })).toThrow('there is no rule "toString"');
});
