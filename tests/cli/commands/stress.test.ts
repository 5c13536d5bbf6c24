import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { spawnColdsnap } from '../run.ts';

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

test.each([
  ['--seed 4294967295 --runs 2', 'past its limit'],
  ['--peers 9', 'from 2 to 8'],
  ['--game tiny --input fight', '--input fight needs --game freezetag'],
])('%s is refused in one line', (flags, cause) => {
  const { status, stderr } = coldsnap(`stress ${flags}`);
  expect([status, stderr.trim().split('\n')]).toEqual([2, [expect.stringContaining(cause)]]);
});
