import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Random } from '../../src/lab/random.ts';
import type { Checkout } from '../checkout.ts';
import { spread, table } from '../markdown.ts';
import { definePart, inTurn, measureRows } from '../part.ts';
import { microsToRun, spreadOf } from '../timing.ts';

const SEEKS = 1000;

async function timeSeeks(checkout: Checkout, file: string) {
  const { Playback, readReplay } = await import(pathToFileURL(checkout.entry('replay')).href);
  const playback = new Playback(readReplay(readFileSync(file)));
  playback.seek(playback.lastTick);
  const { next } = new Random(1);
  const seek = () => playback.seek(Math.floor(next() * playback.lastTick));
  return spreadOf(Array.from({ length: SEEKS }, () => microsToRun(seek) / 1000));
}

async function measure(checkout: Checkout, minutes: number, folder: string) {
  const [file, text] = ['match.coldsnap', 'match.jsonl'].map((name) =>
    join(folder, `${checkout.name}-${name}`),
  );
  // A match that is won would leave the rest of the file idle.
  checkout.run('simulate', '--team-size', 4, '--skill', 'easy', '--seconds', 60 * minutes, '--record', file);
  const exported = checkout.run('replay', 'export', file);
  writeFileSync(text, exported.stdout);
  return {
    bytesPerMinute: statSync(file).size / minutes,
    verifySeconds: checkout.run('replay', 'verify', file).cpuSeconds,
    exportSeconds: exported.cpuSeconds,
    diffSeconds: checkout.run('replay', 'diff', file, text).cpuSeconds,
    seekMillis: await timeSeeks(checkout, file),
  };
}

export default definePart({
  title: 'Replays',
  async measure({ checkouts, host, quick }) {
    const { folder } = await host();
    const minutes = quick ? 1 : 10;
    return measureRows(inTurn(checkouts, [[`${minutes} min`, minutes]]), ([each]) =>
      measure(each, minutes, folder),
    );
  },
  describe: (figures) => [
    `Easy bots play 4 against 4 on \`station\`. A command's processor time includes starting Node, and \`diff\` compares the
    file with its export. The seeks are to ${SEEKS} random ticks, after the replay has been played through once.`,
    table('', figures, {
      'kB a minute': (row) => row.bytesPerMinute / 1000,
      '`verify`, s': (row) => row.verifySeconds,
      '`export`, s': (row) => row.exportSeconds,
      '`diff`, s': (row) => row.diffSeconds,
      'a seek, ms': (row) => spread(row.seekMillis),
    }),
  ],
});
