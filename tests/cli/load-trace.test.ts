import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { loadTrace } from '../../src/cli/load-trace.ts';
import { callColdsnap } from './run.ts';

const folder = mkdtempSync(join(tmpdir(), 'coldsnap-trace-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Returns the prefix of a pair whose uplink has these contents. */
function save(contents, ending = '.up') {
  const prefix = join(mkdtempSync(join(folder, 't')), 'link');
  writeFileSync(prefix + ending, contents);
  writeFileSync(`${prefix}.down`, '1\n');
  return prefix;
}

const CLEAN = '0\n7\n7\n1200\n';

test.each([
  ['clean', CLEAN],
  ['gzipped', gzipSync(CLEAN), '.up.gz'],
  ['gzipped under its plain name', gzipSync(CLEAN)],
  ['unpacked by a browser, but still named .gz', CLEAN, '.up.gz'],
  ['from Windows', '\ufeff0\r\n7\r\n7\r\n1200'],
  ['from PowerShell', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['from NumPy', '0.000000e+00\n7.000000e+00\n7.000000e+00\n1.200000e+03\n'],
  ['copied from a bug report', `\`\`\`text\n${CLEAN}\`\`\`\n`],
  ['longer than one read', `${'# padding\r\n'.repeat(100_000)}${CLEAN}`],
  ['from a spreadsheet', '"0",\n"7",\n"7",\n"1200",\n'],
  ['with comments, blank lines and padding', '# A tunnel\n\n 0\n7\t\n7.0\n1200\n\n'],
])('a trace that is %s is read', (_name, contents, ending) => {
  expect(loadTrace(save(contents, ending))).toEqual({
    up: Int32Array.of(0, 7, 7, 1200),
    down: Int32Array.of(1),
  });
});

test.each([
  ['', 'line 1: there are no times'],
  ['5\n\n4\n', 'line 3: 4 comes after 5'],
  ['1\n1.200\n', 'line 2: expected one time in whole milliseconds, but found "1.200"'],
  ['1,200\n', 'found "1,200"'],
  ['1\n#N/A\n', 'found "#N/A"'],
  ['1.5e+00\n', 'found "1.5e+00"'],
  [Buffer.alloc(20 * 2 ** 20), 'line 1: expected one time'],
  ['-3\n', 'found "-3"'],
  ['\x1b[2J\n', 'found "\\u001b[2J"'],
  ['1700000000000\n', 'is not a time from 0 to 86400000 ms'],
  [gzipSync(CLEAN).subarray(0, 15), 'is a damaged gzip file'],
])('bad trace %# is refused with its cause', (contents, cause) => {
  expect(() => loadTrace(save(contents))).toThrow(cause);
});

test('a prefix that names one of the files is told to leave the ending off', () => {
  const prefix = save(CLEAN);
  expect(() => loadTrace(`${prefix}.up`)).toThrow(`as in --trace ${prefix}`);
});

test('stress --trace reports how dark the last peer was', async () => {
  const words = [
    'stress',
    '--game',
    'tiny',
    '--seconds',
    '2',
    '--json',
    '--trace',
    save('500\n1500\n2000\n'),
  ];
  const { peers } = JSON.parse((await callColdsnap(words)).stdout);
  expect(peers.map(({ darkShare }) => darkShare)).toEqual([0, 0.5]);
});
