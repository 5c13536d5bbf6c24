import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeEach, expect, onTestFinished, test } from 'vitest';

const TSX = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
const STRESS = ['--import', TSX, resolve('src/cli/main.ts'), 'stress'];
const FLEET = `import { fleet } from '${pathToFileURL(resolve('tests/net/any-game.ts'))}';`;
const RANDOM = `${FLEET} export default fleet({ flaw: (state) => { state.luck = Math.random(); } });`;
const isWindows = process.platform === 'win32';

let cwd: string;
beforeEach(() => {
  cwd = mkdtempSync(join(tmpdir(), 'coldsnap-stress-files-'));
  writeFileSync(join(cwd, 'random.mjs'), RANDOM);
  return () => rmSync(cwd, { recursive: true });
});

const stress = (line) =>
  JSON.parse(spawnSync(process.execPath, [...STRESS, ...line.split(' '), '--json'], { cwd }).stdout);
const read = (path) => readFileSync(join(cwd, path), 'latin1');
const list = (path) => readdirSync(join(cwd, path)).sort();

test("a second failure on one seed leaves the first one's files where they were", () => {
  const first = stress('--game ./random.mjs --peers 3').failed[0].files;
  const contents = first.map(read);
  const second = stress('--game ./random.mjs --peers 2').failed[0].files;
  expect([first.length, first.map(read)]).toEqual([4, contents]);
  const folder = join('coldsnap-failures', 'run-2');
  expect(second).toEqual(list(folder).map((name) => join(folder, name)));
  expect(second).toHaveLength(3);
});

test('--record moves an earlier run of the seed aside, unless it is an exact repeat', () => {
  const record = (peers) => stress(`--game tiny --seconds 1 --record logs --peers ${peers}`);
  record(3);
  const names = list('logs');
  const contents = names.map((name) => read(`logs/${name}`));
  record(2);
  record(2);
  expect(list('logs')).toEqual(['earlier-1', ...names.slice(0, 2)]);
  expect(names.map((name) => read(`logs/earlier-1/${name}`))).toEqual(contents);
});

test.skipIf(isWindows).each([
  ['--game ./random.mjs', 1, 1],
  ['--game ./random.mjs --runs 2 --jobs 1', 1, 2],
  ['--game tiny', 2, 0],
])('on a full disk, %s is still reported, and exits with %i', (line, code, failures) => {
  const flags = `${line} --seconds 1 --record logs --report page.html --json`.split(' ');
  const { status, stdout, stderr } = spawnSync(
    'bash',
    ['-c', 'ulimit -f 0; exec "$@"', 'bash', process.execPath, ...STRESS, ...flags],
    { cwd, encoding: 'utf8', env: { ...process.env, TSX_DISABLE_CACHE: '1' } },
  );
  expect([status, JSON.parse(stdout).failures]).toEqual([code, failures]);
  expect(stderr).toMatch(/cannot write logs.*\n(.*\n)*.*cannot write page.html/);
});

test.skipIf(isWindows)('Ctrl-C ends a job, even inside a step that never returns', async () => {
  writeFileSync(
    join(cwd, 'stuck.mjs'),
    `${FLEET} import { writeSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
    export default fleet({ flaw: isMainThread ? undefined : () => { writeSync(2, 'stuck'); for (;;); } });`,
  );
  const child = spawn(process.execPath, [...STRESS, ...'--game ./stuck.mjs --runs 2 --jobs 1'.split(' ')], {
    cwd,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(130);
});
