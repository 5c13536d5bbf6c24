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
import { callColdsnap } from './run.ts';

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'coldsnap-output-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return (name = '') => join(folder, name);
}

test.each([
  ['simulate', '--record', 'my.bsp', 'a file that this command reads'],
  ['simulate', '--record', 'symbolic', 'a file that this command reads'],
  ['simulate', '--record', 'hard', 'a file that this command reads'],
  ['simulate', '--record', 'other.PK3', 'a map'],
  ['simulate', '--record', 'maps.zip', 'a map'],
  ['stress', '--report', 'my.bsp', 'a file that this command reads'],
])('%s %s %s is refused, and the file is left alone', async (command, flag, name, cause) => {
  const at = scratchFolder();
  const map = Buffer.from(buildBsp({}));
  for (const file of ['my.bsp', 'other.PK3', 'maps.zip']) writeFileSync(at(file), map);
  symlinkSync(at('my.bsp'), at('symbolic'));
  linkSync(at('my.bsp'), at('hard'));
  await expect(callColdsnap([command, '--map', at('my.bsp'), flag, at(name)])).rejects.toThrow(
    `would overwrite ${cause}`,
  );
  expect(readFileSync(at(name))).toEqual(map);
});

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
