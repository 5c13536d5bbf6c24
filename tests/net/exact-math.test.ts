import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { EXACT_MATH } from '../../src/net/exact-math.ts';

const SPECIAL = [0, -0, 1, -1, 0.5, -0.5, 2, -2, 3, Infinity, -Infinity, NaN, undefined, '4'];
const ORDINARY = [1e-300, 1e-12, 1e-5, 0.1, 0.3, 0.9, 0.999, 1.001, 1.7, 7, 19.5, 20.5, 123.456, 709];

function expectNear(name, ...values) {
  const [ours, theirs] = [EXACT_MATH[name](...values), Math[name](...values)];
  const isNear = Object.is(ours, theirs) || (theirs !== 0 && Math.abs(ours / theirs - 1) < 2e-13);
  expect(isNear, `${name}(${values}) is ${ours}, not ${theirs}`).toBe(true);
}

test.each(Object.keys(EXACT_MATH))('%s stands in for the one of Math', (name) => {
  const values = [...SPECIAL, ...ORDINARY, ...ORDINARY.map((value) => -value)];
  for (const one of values) {
    if (Math[name].length === 1) expectNear(name, one);
    else for (const other of values) expectNear(name, one, other);
  }
});

test('whole powers give whole answers', () => {
  const { log2, log10, cbrt, pow, hypot } = EXACT_MATH;
  expect([log2(8), log2(2 ** 29), log10(1000), cbrt(-27), pow(10, 6), hypot(3, 4)]).toEqual([
    3, 29, 3, -3, 1e6, 5,
  ]);
});

/** In a process of its own, since the import changes `Math` for good. */
function runWith(firstImport) {
  const program = `${firstImport}
    const { defineGame, syncTest } = await import('./src/api/net.ts');
    const copy = Math.sin;
    const game = defineGame({
      commandFields: [{ name: 'x', kind: 'axis', bits: 2 }],
      init: () => ({ x: Math.random() }),
      step(state) { state.x += Math.random() + copy(state.x) + Math.cbrt(state.x); },
    });
    const { ok } = syncTest(game, { ticks: 30 });
    const isNative = String(Math.sin).includes('native');
    console.log(JSON.stringify({ ok, isNative, isRandom: Math.random() !== Math.random() }));`;
  return JSON.parse(
    execFileSync(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', program]),
  );
}

test('the import makes Math exact and its dice roll back, and without it Math is left alone', () => {
  expect(runWith("import './src/api/exact-math.ts';")).toEqual({ ok: true, isNative: false, isRandom: true });
  expect(runWith('')).toEqual({ ok: false, isNative: true, isRandom: true });
});
