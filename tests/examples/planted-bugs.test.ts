// Each classic bug is planted in a copy of each example, and the command must lead to its field or its line.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { spawnColdsnap } from '../cli/run.ts';

/** `before` is the line that a bug goes in front of, and `push` makes a number part of the game. */
const EXAMPLES = {
  asteroids: {
    before: '    collide(state, context);',
    push: (value) => `state.rocks[0].vx += ${value};`,
    field: /^rocks\[\d+\]\.v?x$/,
    // A cache of who has played, whose order depends on the guesses that were rolled back.
    order:
      'for (const [seat, input] of inputs.entries()) { if (input?.thrust) hidden.seen.add(seat); else hidden.seen.delete(seat); }',
  },
  boxes: {
    before: '    this.world.step();',
    push: (value) => `this.world.getRigidBody(this.boxes[44]).applyImpulse({ x: ${value}, y: 0 }, true);`,
    field: /^boxes\[\d+\]\./,
    order:
      'for (const seat of this.balls.keys()) { if (commands[2 * seat]) hidden.seen.add(seat); else hidden.seen.delete(seat); }',
  },
};

function tmpdirForTest() {
  const folder = mkdtempSync(join(tmpdir(), 'coldsnap-planted-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe.each(Object.entries(EXAMPLES))('%s', (name, { before, push, field, order }) => {
  const source = readFileSync(`examples/${name}/${name}.ts`, 'utf8');

  function plant(bug) {
    // Beside the original, to find its packages.
    const path = resolve(`examples/${name}/planted-${process.pid}.ts`);
    const text = `const hidden = { count: 0, seen: new Set() };\n${source.replace(before, `${bug}\n${before}`)}`;
    writeFileSync(path, text);
    onTestFinished(() => rmSync(path));
    const { status, stdout } = spawnColdsnap(['sync-test', '--game', path, '--ticks', '120', '--json']);
    expect(status).toBe(1);
    const placeOf = (call) =>
      `${path}:${text.split('\n').indexOf(bug) + 1}:${bug.indexOf(call) + call.lastIndexOf('.') + 2}`;
    return { path, placeOf, ...JSON.parse(stdout) };
  }

  test('is sound as it stands, and outlives chaos', () => {
    const game = ['--game', `examples/${name}/${name}.ts`];
    expect(spawnColdsnap(['sync-test', ...game])).toMatchObject({ status: 0 });
    const { status, stdout } = spawnColdsnap([
      'stress',
      ...game,
      ...'--faults chaos --peers 3 --seconds 10 --runs 2'.split(' '),
    ]);
    expect([status, stdout]).toEqual([0, expect.stringContaining('Failures: 0. Stalled ticks: 0.')]);
  });

  test('state outside the snapshot is caught by its field, by stress too', () => {
    const { path, mismatch, hazards } = plant(push('++hidden.count / 1000'));
    expect([mismatch.fields[0], hazards]).toEqual([expect.stringMatching(field), []]);
    const logs = tmpdirForTest();
    const [{ desync }] = JSON.parse(
      spawnColdsnap(['stress', '--game', path, '--record', logs, '--json']).stdout,
    ).failed;
    expect(desync.fields[0].name).toMatch(field);
  });

  test('an order of iteration is caught by its field', () => {
    const { mismatch } = plant(
      `${order} ${push('[...hidden.seen].reduce((sum, seat) => sum / 2 + seat, 0) / 100')}`,
    );
    expect(mismatch.fields[0]).toMatch(field);
  });

  test.each([
    ['Math.random', 'Math.random() / 9'],
    ['performance.now', '(performance.now() > 0 ? 0 : 1)'],
    ['Math.sin', 'Math.sin(1) / 999'],
  ])('%s is caught by its line', (call, value) => {
    const { hazards, placeOf } = plant(push(value));
    expect(hazards).toEqual([{ call, at: placeOf(call) }]);
  });

  test('a shuffle by sort, a timer and a locale are each caught by their line', () => {
    // The boxes have no generator, and a counter in the comparator is as bad.
    const draw = name === 'boxes' ? '(++hidden.count % 3) - 1' : 'context.random() - 0.5';
    const { hazards, placeOf } = plant(
      `[1, 2, 3].sort(() => ${draw}); setTimeout(() => {}); 'a'.localeCompare('b');`,
    );
    expect(hazards.map(({ at }) => at).sort()).toEqual(
      ['.sort', 'setTimeout', '.localeCompare'].map(placeOf).sort(),
    );
  });
});

test('a pause button hides a cache from restless input, the report says so, and other input finds it', () => {
  const folder = resolve('examples/asteroids');
  const [game, input] = ['game', 'input'].map((name) => `${folder}/planted-${name}-${process.pid}.ts`);
  const paused = `if (inputs.some((input) => input?.pause)) state.paused = true;
    if (state.paused) return;
    if (context.tick > 200) state.nextId += ++hidden;`;
  const text = readFileSync(`${folder}/asteroids.ts`, 'utf8')
    .replace("    { name: 'fire'", "    { name: 'pause', kind: 'buttons', bits: 1 },\n$&")
    .replace('context: Context) {\n', `$&${paused}`);
  writeFileSync(game, `let hidden = 0;\n${text}`);
  writeFileSync(input, 'export default () => (command: Int32Array) => command.set([1, 1]);');
  onTestFinished(() => [game, input].map((path) => rmSync(path)));
  const run = (...flags) =>
    JSON.parse(spawnColdsnap(['sync-test', '--game', game, '--json', ...flags]).stdout);
  const hidden = run();
  expect([hidden.ok, hidden.idleShare > 0.9]).toEqual([true, true]);
  expect(hidden.unchangedFields).toContain('ships.get().score');
  expect(run('--runs', '6').mismatch.fields).toContain('nextId');
  expect(run('--input', input).mismatch.fields).toContain('nextId');
  expect(
    spawnColdsnap(['stress', '--game', game, '--input', input, '--record', tmpdirForTest()]).status,
  ).toBe(1);
});

test('forts is sound with whatever payloads the commands make up, and outlives chaos', () => {
  const game = ['--game', 'examples/forts/forts.ts'];
  expect(spawnColdsnap(['sync-test', ...game])).toMatchObject({ status: 0 });
  const chaos = '--faults chaos --peers 3 --seconds 15 --runs 2'.split(' ');
  expect(spawnColdsnap(['stress', ...game, ...chaos])).toMatchObject({ status: 0 });
});

test("the manual's port of matter-js is sound, and outlives chaos", () => {
  const path = resolve(`examples/planted-${process.pid}.ts`);
  writeFileSync(path, readFileSync('docs/reference/games.md', 'utf8').split('```js')[1].split('```')[0]);
  onTestFinished(() => rmSync(path));
  expect(spawnColdsnap(['sync-test', '--game', path, '--ticks', '300'])).toMatchObject({ status: 0 });
  const chaos = '--faults chaos --seconds 6'.split(' ');
  expect(spawnColdsnap(['stress', '--game', path, ...chaos])).toMatchObject({ status: 0 });
});
