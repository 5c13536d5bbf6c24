import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { spawnColdsnap } from '../run.ts';

const folder = mkdtempSync(join(tmpdir(), 'coldsnap-simulate-'));
afterAll(() => rmSync(folder, { recursive: true }));

const coldsnap = (...words) => spawnColdsnap(words);

describe('coldsnap simulate', () => {
  it("prints the contract's keys, and records a replay that verifies to its checksum", () => {
    const file = join(folder, 'match.coldsnap');
    const flags = [
      '--map',
      'glacier',
      '--seed',
      '7',
      '--team-size',
      '2',
      '--skill',
      'hard',
      '--seconds',
      '90',
    ];
    const { status, stdout } = coldsnap('simulate', ...flags, '--record', file, '--json');
    const report = JSON.parse(stdout);
    expect([status, report.ticks, report.ticksInSolid]).toEqual([0, 5400, 0]);
    for (const key of ['rounds', 'freezes', 'longestStuckSeconds']) expect(report[key]).toBeGreaterThan(0);
    expect(report.thaws).toBeLessThan(report.freezes);
    const verdict = JSON.parse(coldsnap('replay', 'verify', file, '--json').stdout);
    expect(verdict).toMatchObject({ ok: true, ticks: 5400, checksum: report.checksum });
  });

  it('plays the mode that it is given, and the replay names it', () => {
    const file = join(folder, 'fish.coldsnap');
    const flags = [
      '--mode',
      'fish',
      '--map',
      'rink',
      '--team-size',
      '1',
      '--seconds',
      '90',
      '--record',
      file,
    ];
    const { mode, rounds, thaws } = JSON.parse(coldsnap('simulate', ...flags, '--json').stdout);
    expect([mode, rounds > 0, thaws > 0]).toEqual(['fish', true, true]);
    expect(coldsnap('replay', 'info', file).stdout).toMatch(/^Mode +Fish$/m);
  });

  it.each([
    [['--mode', 'football'], 'classic, freeze, fish, instafreeze, snowball-fight, moon, pure-tag'],
    [['--team-size', '5'], 'from 1 to 4'],
    [['--map', 'nowhere'], 'neither a built-in arena'],
    [['--seconds', '86400', '--record', join(folder, 'missing', 'a')], 'no such file or folder'],
  ])('refuses %j at once, in one line', (flags, cause) => {
    const { status, stdout, stderr } = coldsnap('simulate', ...flags);
    expect([status, stdout, stderr.trimEnd().split('\n').length]).toEqual([2, '', 1]);
    expect(stderr).toContain(cause);
  });
});
