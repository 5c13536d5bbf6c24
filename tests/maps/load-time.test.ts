import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { lacksMaps, report, SAMPLE } from './openarena.ts';

it.skipIf(lacksMaps)(
  'a map is playable within 2 s of processor time at the median, and 10 s at most',
  async () => {
    const { stdout } = await promisify(execFile)(process.execPath, [
      '--import',
      'tsx',
      'tests/maps/time-loading.ts',
      ...SAMPLE,
    ]);
    const seconds = JSON.parse(stdout).sort((a, b) => a - b);
    const [median, longest] = [seconds[seconds.length >> 1], seconds.at(-1)];
    report(
      `From file to playable, over ${seconds.length} maps: median ${median.toFixed(2)} s, longest ${longest.toFixed(2)} s`,
    );
    expect(median).toBeLessThanOrEqual(2);
    expect(longest).toBeLessThanOrEqual(10);
  },
);
