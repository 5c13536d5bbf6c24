import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { stress } from '../../../src/api/net.ts';
import { tinyGame } from '../../../src/lab/tiny-game.ts';
import { callColdsnap, spawnColdsnap } from '../run.ts';

const folder = mkdtempSync(join(tmpdir(), 'coldsnap-stress-'));
afterAll(() => rmSync(folder, { recursive: true }));

const coldsnap = (line, ...more) => spawnColdsnap([...line.split(' '), ...more]);

test('a run prints its figures, and records replays that verify', () => {
  const { status, stdout } = coldsnap(
    'stress --faults drop --input fight --seconds 4 --json --record',
    folder,
  );
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    {
      runs: 1,
      failures: 0,
      stalledTicks: 0,
      speed: expect.closeTo(1, 1),
      bytesPerSecondPerLink: expect.any(Number),
      packetsPerSecondPerLink: expect.closeTo(60, -1),
      rollbackDepth: { mean: expect.any(Number), p99: expect.any(Number) },
    },
  ]);
  const replays = readdirSync(folder).map((name) => join(folder, name));
  expect(coldsnap('replay verify', ...replays).stdout).toContain('3 of 3 files verified');
});

test('a failure exits with 1, and prints a command that repeats it', () => {
  const first = coldsnap('stress --game tiny --loss 100 --seed 41 --runs 2 --json');
  const { failures, failed } = JSON.parse(first.stdout);
  expect([first.status, failures]).toEqual([1, 2]);
  const again = coldsnap(failed[1].command.replace('coldsnap ', ''));
  expect(again.stdout).toContain(`Seed 42 failed at ${failed[1].atSeconds} s: ${failed[1].reason}`);
});

test('any number of jobs gives the report that the library gives', async () => {
  const { stdout } = await callColdsnap(
    'stress --game tiny --faults chaos --peers 3 --seconds 3 --runs 5 --jobs 2 --json'.split(' '),
  );
  const { failures, ...figures } = stress({ game: tinyGame, faults: 'chaos', peers: 3, seconds: 3, runs: 5 });
  expect(JSON.parse(stdout)).toEqual({ ...figures, failures: failures.length, failed: [] });
});

test.skipIf(process.platform === 'win32')('Ctrl-C prints the totals so far', async () => {
  const logs = join(folder, 'interrupted');
  const words = 'src/cli/main.ts stress --rtt 0 --seconds 0.1 --runs 100000 --jobs 1 --json --record'.split(
    ' ',
  );
  const child = spawn(process.execPath, ['--import', 'tsx', ...words, logs]);
  onTestFinished(() => void child.kill());
  await expect.poll(() => existsSync(join(logs, 'seed-2-peer-0.coldsnap')), { timeout: 60_000 }).toBe(true);
  child.kill('SIGINT');
  const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  expect([status, JSON.parse(stdout)]).toMatchObject([130, { interrupted: true, failed: [] }]);
  expect(JSON.parse(stdout).runs).toBeGreaterThan(0);
});

test.each([
  ['--seed 4294967295 --runs 2', 'past its limit'],
  ['--peers 9', 'from 2 to 8'],
  ['--game tiny --input fight', '--input fight needs --game freezetag'],
])('%s is refused', async (flags, cause) => {
  await expect(callColdsnap(`stress ${flags}`.split(' '))).rejects.toThrow(cause);
});
