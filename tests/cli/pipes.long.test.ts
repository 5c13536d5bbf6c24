import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { buildBsp, buildPk3 } from '../level/quake/build-map.ts';
import { startPeer } from '../replay/matches.ts';

const folder = mkdtempSync(join(tmpdir(), 'coldsnap-pipes-'));
afterAll(() => rmSync(folder, { recursive: true }));

function shell(line) {
  const command = 'coldsnap() { "$NODE" --import tsx src/cli/main.ts "$@"; }; set -o pipefail';
  const env = { ...process.env, NODE: process.execPath, DIR: folder };
  return spawnSync('bash', ['-c', `${command}; ${line}`], { env, encoding: 'utf8' });
}

describe.skipIf(process.platform === 'win32')('in a shell', () => {
  test('a match goes from a piped map through --record -, export - and verify -', () => {
    writeFileSync(join(folder, 'pond.pk3'), buildPk3({ 'maps/pond.bsp': buildBsp({}) }));
    writeFileSync(join(folder, 'pond.bsp'), buildBsp({}));
    const { status, stdout, stderr } = shell(`cat "$DIR/pond.pk3" |
      coldsnap simulate --map - --seconds 2 --record - --json | coldsnap replay export - |
      coldsnap replay verify - --map <(cat "$DIR/pond.bsp") --json`);
    expect([status, JSON.parse(stdout)]).toMatchObject([
      0,
      { ok: true, ticks: 120, checksum: JSON.parse(stderr).checksum },
    ]);
  });

  test('diff reads each pipe once, and standard input cannot be both files', () => {
    writeFileSync(join(folder, 'a'), startPeer().play(60).bytes());
    expect(shell('coldsnap replay diff - <(cat "$DIR/a") < "$DIR/a"').stdout).toContain(
      'agree on the 60 ticks',
    );
    expect(shell('coldsnap replay diff - - < "$DIR/a"')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('only once'),
    });
  });

  test('an input that never ends is refused', () => {
    expect(shell('cat /dev/zero | coldsnap replay info -').stderr).toBe(
      'coldsnap: standard input: not a Coldsnap replay\n',
    );
  });

  test.each([
    'simulate --seconds 1 --record -',
    'replay export tests/release/2/mill.coldsnap --bare',
    'stress --help',
  ])('%s fails if its last write to standard output is cut short', (line) => {
    const { status, stderr } = shell(`ulimit -f 1; TSX_DISABLE_CACHE=1 coldsnap ${line} > "$DIR/cut"`);
    expect([status, stderr]).toEqual([2, expect.stringContaining('cannot write the output: the file would')]);
  });

  test('a write that fails leaves the old replay, and nothing else', () => {
    const old = Buffer.from(startPeer().play(60).bytes());
    writeFileSync(join(folder, 'old'), old);
    const before = readdirSync(folder);
    const { status, stderr } = shell(
      'ulimit -f 2; TSX_DISABLE_CACHE=1 coldsnap simulate --seconds 1 --record "$DIR/old"',
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('larger than the system allows')]);
    expect([readFileSync(join(folder, 'old')), readdirSync(folder)]).toEqual([old, before]);
  });
});
