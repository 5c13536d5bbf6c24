import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { UnusableInput } from '../../../src/cli/output.ts';
import { HEADER, logOf, startPeer } from '../../replay/matches.ts';
import { recordScript, SCRIPTS } from '../../sim/modes/time-trial/script.ts';
import { callColdsnap } from '../run.ts';

const folder = mkdtempSync(join(tmpdir(), 'coldsnap-replay-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

const replay = (...words) => callColdsnap(['replay', ...words]);

const peer = startPeer({ names: { 0: 'Ada\u001b[2J\u202e' } }).play(200);
const good = saved('good.coldsnap', peer.bytes());
const cut = saved('cut.coldsnap', peer.bytes().subarray(0, -40));
const edited = saved(
  'edited.jsonl',
  peer.text().replace('{"tick":50,"commands":{"0":{', '$&"aimYawOffset":900,'),
);

describe('verify', () => {
  test("prints a time trial's record, and fails a run that is none", async () => {
    const run = saved('run.coldsnap', recordScript('rink', SCRIPTS.rink.hop, 'Ann'));
    const { stdout, code } = await replay('verify', run);
    expect([code, stdout]).toEqual([
      0,
      expect.stringContaining('Time trial on Rink: 10.83 s by Ann, silver.'),
    ]);
    const { record } = JSON.parse((await replay('verify', run, '--json')).stdout);
    expect(record).toMatchObject({ course: 'rink', ticks: 650, seconds: 10.83, medal: 'silver' });
    const short = await replay('verify', saved('short.coldsnap', recordScript('rink', 'www')));
    expect([short.code, short.stdout]).toEqual([
      1,
      expect.stringContaining('It is no record: it does not reach'),
    ]);
  });

  test('prints the keys of its contract', async () => {
    const { stdout, stderr, code } = await replay('verify', good, '--json');
    expect([code, stderr]).toEqual([0, '']);
    expect(JSON.parse(stdout)).toMatchObject({
      ok: true,
      ticks: 200,
      checksum: peer.checksums[200],
      checksumsCompared: 14,
      repairs: 0,
      lastGoodTick: 200,
      firstMismatchTick: null,
    });
  });

  test.each([
    ['a mismatch', edited, /first that differs is at tick 60 .* last good one is at tick 45/],
    ['a cut file', cut, /cut short: it stops at tick 180/],
    [
      'a repair',
      saved('repair.coldsnap', startPeer().play(9).adopt(peer.world.words, 'repair').bytes()),
      /needed 1 desync repair/,
    ],
  ])('exits 1 for %s, and says so', async (_, path, words) => {
    expect(await replay('verify', path)).toMatchObject({ code: 1, stdout: expect.stringMatching(words) });
  });

  test("passes the format page's example, with a warning that it compared nothing", async () => {
    const page = readFileSync(new URL('../../../docs/reference/replays.md', import.meta.url), 'utf8');
    const result = await replay('verify', saved('example.jsonl', page.split('```jsonl')[1].split('```')[0]));
    expect(result).toMatchObject({ code: 0, stderr: expect.stringContaining('no checksums') });
    expect(result.stdout).toContain('Played ticks 0 to 120');
  });

  test('goes on past a bad file, and exits for the worst', async () => {
    const { stdout, stderr, code } = await replay('verify', saved('empty', ''), cut, good, '--json');
    expect([code, JSON.parse(stdout).files.map(({ ok }) => ok)]).toEqual([2, [false, false, true]]);
    expect(stderr).toContain('the file is empty');
  });

  test('says how to give a missing map, and takes it', async () => {
    const path = saved('map.jsonl', logOf({ ...HEADER, level: 'q3dm17' }, { tick: 5 }));
    await expect(replay('verify', path)).rejects.toThrow(UnusableInput);
    await expect(replay('verify', path)).rejects.toThrow(/needs the map "q3dm17".*--map FILE/);
    expect((await replay('verify', path, '--map', 'floes')).code).toBe(0);
  });
});

test('info and export keep a name from reaching the terminal as controls', async () => {
  for (const command of ['info', 'export'])
    expect((await replay(command, good)).stdout).toContain('Ada\\u001b[2J\\u202e');
});

test('info gives the same for a file and its export', async () => {
  const exported = saved('good.jsonl', (await replay('export', good)).stdout);
  const [binary, text] = [await replay('info', good, '--json'), await replay('info', exported, '--json')].map(
    ({ stdout }) => ({ ...JSON.parse(stdout), file: '', bytes: 0 }),
  );
  expect(binary).toMatchObject({ ticks: 200, seed: 7, level: { name: 'station' }, cut: false });
  expect(text).toEqual(binary);
});

describe('diff', () => {
  test('exits 0 for logs that agree', async () => {
    expect(await replay('diff', good, cut)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('agree on the 180 ticks'),
    });
  });

  test('names the first tick and command', async () => {
    const { stdout, code } = await replay('diff', good, edited);
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /differ at tick 50 .*\nCommands:\n {2}commands\[0\]\.aimYawOffset {2}A 0 {2}B 900/,
    );
  });

  test('reads a desync report', async () => {
    const fields = [{ name: 'players[2].velocity.z', local: 5, remote: 6 }];
    const report = {
      format: 'coldsnap-desync',
      version: 1,
      tick: 61,
      peers: { local: 'Ada', remote: 'Bo' },
      fields,
    };
    const { stdout, code } = await replay('diff', saved('report.json', JSON.stringify(report, null, 2)));
    expect(code).toBe(1);
    expect(stdout).toMatch(/B is Bo\n.*tick 61\.\nFields:\n {2}players\[2\]\.velocity\.z {2}A 5 {2}B 6/);
  });

  test('refuses one replay alone, and two with no tick in common', async () => {
    const later = saved(
      'later.coldsnap',
      startPeer().adopt(startPeer().play(300).world.words, 'join').play(9).bytes(),
    );
    await expect(replay('diff', good)).rejects.toThrow('give a second one');
    await expect(replay('diff', good, later)).rejects.toThrow('no tick in common');
  });
});
