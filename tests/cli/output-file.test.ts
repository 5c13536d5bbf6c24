import {
  chmodSync,
  linkSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { replaceFile } from '../../src/cli/output-file.ts';
import { buildBsp } from '../level/quake/build-map.ts';
import { startPeer } from '../replay/matches.ts';
import { callColdsnap } from './run.ts';

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'coldsnap-output-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return (name = '') => join(folder, name);
}

test.each([
  ['simulate --map @my.bsp --record', 'my.bsp'],
  ['simulate --map @my.bsp --record', 'symbolic'],
  ['simulate --map @my.bsp --record', 'hard'],
  ['simulate --record', 'notes.txt'],
  ['simulate --record', 'written.coldsnap'],
  ['stress --map @my.bsp --report', 'my.bsp'],
  ['stress --trace @link --report', 'link.up'],
  ['stress --report', 'match.coldsnap'],
  ['stress --report', 'index.html'],
])('%s %s is refused, and the file is left alone', async (line, name) => {
  const at = scratchFolder();
  const files = {
    'my.bsp': buildBsp({}),
    'notes.txt': 'Buy fish.',
    'written.coldsnap': '{"format":"coldsnap-replay","version":2,"level":"station"}\n',
    'link.up': '1\n',
    'link.down': '1\n',
    'match.coldsnap': startPeer().play(1).bytes(),
    'index.html': '<!doctype html><title>My game</title>',
  };
  for (const [file, contents] of Object.entries(files)) writeFileSync(at(file), contents);
  // An ordinary account on Windows can make only hard links.
  (process.platform === 'win32' ? linkSync : symlinkSync)(at('my.bsp'), at('symbolic'));
  linkSync(at('my.bsp'), at('hard'));
  const before = readFileSync(at(name));
  const words = line.split(' ').map((word) => word.replace(/^@(.*)/, (_, file) => at(file)));
  await expect(callColdsnap([...words, at(name)])).rejects.toThrow('would overwrite a file that is not a');
  expect(readFileSync(at(name))).toEqual(before);
});

test.each(['simulate --team-size 1 --record', 'stress --game tiny --report'])(
  '%s replaces an empty file, and its own output',
  async (line) => {
    const at = scratchFolder();
    writeFileSync(at('out'), '');
    const outputOf = async (seconds) => {
      await callColdsnap([...line.split(' '), at('out'), '--seconds', seconds]);
      return readFileSync(at('out'), 'latin1');
    };
    expect(await outputOf('1')).not.toBe(await outputOf('2'));
  },
);

test('a command that is refused leaves no empty file behind', async () => {
  const at = scratchFolder();
  await expect(callColdsnap(['simulate', '--map', 'nowhere', '--record', at('a')])).rejects.toThrow(
    'neither',
  );
  await expect(callColdsnap(['simulate', '--record', at()])).rejects.toThrow('not of a folder');
  expect(readdirSync(at())).toEqual([]);
});

test.skipIf(process.platform === 'win32')(
  'a replaced file keeps its mode, and a link to it stays one',
  () => {
    const at = scratchFolder();
    writeFileSync(at('old'), 'old');
    chmodSync(at('old'), 0o600);
    symlinkSync(at('old'), at('link'));
    replaceFile(at('link'), 'new');
    expect([readFileSync(at('old'), 'utf8'), statSync(at('old')).mode & 0o777]).toEqual(['new', 0o600]);
    expect([lstatSync(at('link')).isSymbolicLink(), readdirSync(at())]).toEqual([true, ['link', 'old']]);
  },
);

test('Ctrl-C leaves a cut replay that plays', async () => {
  const at = scratchFolder();
  const others = process.listeners('SIGINT');
  const running = callColdsnap([
    'simulate',
    '--team-size',
    '1',
    '--seconds',
    '86400',
    '--record',
    at('a'),
    '--json',
  ]);
  const pressed = setInterval(() => process.listeners('SIGINT').find((each) => !others.includes(each))?.());
  const { code, stdout } = await running.finally(() => clearInterval(pressed));
  const { ticks, checksum, interrupted } = JSON.parse(stdout);
  expect([code, interrupted, ticks > 0]).toEqual([130, true, true]);
  const verdict = JSON.parse((await callColdsnap(['replay', 'verify', at('a'), '--json'])).stdout);
  expect(verdict).toMatchObject({ cut: true, ticks, checksum, firstMismatchTick: null });
});

test('flags that npm swallowed are refused with a form that works in PowerShell', async () => {
  const { env } = process;
  onTestFinished(() => {
    process.env = env;
  });
  process.env = { ...env, npm_lifecycle_event: 'start', npm_config_port: 'true' };
  for (const words of [['serve', '9000'], ['serve']])
    await expect(callColdsnap(words)).rejects.toThrow('run "npx coldsnap serve --port <number>"');
  process.env = env;
  await expect(callColdsnap(['serve', '9000'])).rejects.toThrow('too many arguments');
});
