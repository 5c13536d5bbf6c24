import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { callColdsnap } from './run.ts';

const folder = mkdtempSync(join(tmpdir(), 'coldsnap-any-game-'));
afterAll(() => rmSync(folder, { recursive: true }));
const run = (line) => callColdsnap(line.split(' ').map((word) => word.replace('@', `${folder}/`)));
const json = async (line) => JSON.parse((await run(`${line} --json`)).stdout);

const FLEET = `import { fleet } from '${pathToFileURL(resolve('tests/net/any-game.ts'))}';`;
const MODULES = {
  'good.mjs': `${FLEET} export default fleet({ seats: 12, tickRate: 30, extra: ({ setup }) => ({ setup }) });`,
  'kept.mjs': `${FLEET}\nconst { sin } = Math;\nexport default fleet({ flaw: () => sin(1) });`,
  // Only a simulation that began from a snapshot goes wrong, so the failure needs a fault that brings a latecomer.
  'late.mjs': `${FLEET}
    const create = () => {
      let firstTick;
      const flaw = (state, inputs, { tick }) => { firstTick ??= tick; if (firstTick > 0) state['<b>'] = 1; };
      return fleet({ flaw }).create();
    };
    export default { commandFields: fleet().commandFields, create };`,
  'throws.mjs': `${FLEET} export default fleet({ flaw: (state) => state.no.such });`,
  'named.mjs': 'export const game = 1;',
  'broken.mjs': 'export default {',
  'empty.mjs': 'export default {};',
};
for (const [name, text] of Object.entries(MODULES)) writeFileSync(join(folder, name), text);

test("a stress run's logs of any game are described, verified, compared, exported and inspected", async () => {
  const game = '--game @good.mjs';
  expect((await run(`stress ${game} --seconds 2 --setup {"a":1} --record @logs`)).code).toBe(0);
  const [a, b] = [0, 1].map((peer) => `@logs/seed-1-peer-${peer}.coldsnap`);
  expect(await json(`replay info ${a}`)).toMatchObject({
    game: { seats: 12, tickRate: 30 },
    setup: { a: 1 },
  });
  expect((await run(`replay info ${a}`)).stdout).toContain('12 seats, 30 ticks a second');
  expect(await json(`replay diff ${a} ${b} ${game}`)).toMatchObject({ same: true });
  writeFileSync(join(folder, 'a.jsonl'), (await run(`replay export ${a}`)).stdout);
  expect(await json(`replay verify ${a} @a.jsonl ${game}`)).toMatchObject({ ok: true });
  expect(await json(`replay inspect ${a} --tick 40 ${game}`)).toMatchObject({
    tick: 40,
    fields: { 'ships.size': 2, 'setup.a': 1 },
  });
  await expect(run(`replay verify ${a}`)).rejects.toThrow('give its module with --game');
  await expect(run(`replay verify ${a} --game tiny`)).rejects.toThrow('it is of another game');
  await expect(run(`replay inspect ${a} --tick 9999 ${game}`)).rejects.toThrow(
    /no tick 9999: it holds ticks 0 to \d+/,
  );
});

test('a failure keeps its report and logs, needs few faults, and is drawn in one page', async () => {
  const flags = '--faults chaos --peers 3 --seconds 12 --runs 4 --record @failed --report @report.html';
  const report = await json(`stress --game @late.mjs ${flags} --jobs 2`);
  const [{ seed, desync, faults, neededFaults, files, commands }] = report.failed;
  expect([desync.fields[0].name, commands.length]).toEqual(['["<b>"]', 8]);
  expect(neededFaults.length).toBeGreaterThan(0);
  expect(neededFaults.length).toBeLessThan(Math.min(5, faults.length));
  expect(await json(`replay diff ${files[0]}`)).toMatchObject({ tick: desync.tick });
  expect(await json(`replay info ${files[1]}`)).toMatchObject({ seed, cut: false });
  const page = readFileSync(join(folder, 'report.html'), 'utf8');
  expect(page).toContain(`The first bad tick: ${desync.tick}`);
  expect(page).toContain('is the coordinator');
  expect(page).not.toMatch(/<b>|<script|https?:|NaN|undefined/);
  expect(await json(`stress --game @late.mjs ${flags} --jobs 1`)).toEqual(report);
});

test('sync-test traps a function that a module has kept a copy of, and reports a crash', async () => {
  const at = `${join(folder, 'kept.mjs')}:3:36`;
  expect(await json('sync-test --game @kept.mjs --ticks 5')).toMatchObject({
    ok: false,
    hazards: [{ call: 'Math.sin', at }],
  });
  expect(await run('sync-test --game @throws.mjs')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('throws.mjs:1:'),
  });
  expect((await run('sync-test --game @good.mjs --ticks 5')).code).toBe(0);
});

test.each([
  ['sync-test --game @absent.mjs', 'no such file'],
  ['sync-test --game tiyn', 'must be freezetag, tiny or the path of a module'],
  ['sync-test --game @named.mjs', 'has no default export, only game'],
  ['sync-test --game @broken.mjs', 'cannot load'],
  ['sync-test --game tiny --players 12', 'from 1 to 8'],
  ['sync-test --depth 0', 'from 1 to 600'],
  ['stress --game @empty.mjs', 'a list of commandFields'],
  ['stress --game @good.mjs --peers 13', 'from 2 to 12'],
  ['stress --game tiny --setup {', 'Expected JSON'],
  ['stress --game tiny --report @absent/report.html', 'no such file or folder'],
])('%s is refused', (line, cause) => expect(run(line)).rejects.toThrow(cause));
