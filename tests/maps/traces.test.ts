import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { traceRow } from '../../src/cli/commands/map.ts';
import { loadWorldModel } from '../../src/level/quake/load.ts';
import { lacksMaps, library, report } from './openarena.ts';

const REFERENCE = process.env.COLDSNAP_QUAKE3_REFERENCE;
if (!REFERENCE)
  process.stderr.write('\n*** TESTS SKIPPED: COLDSNAP_QUAKE3_REFERENCE names no reference traces ***\n\n');

function agrees(level, row): boolean {
  const { fraction } = traceRow(level, row);
  const apart =
    Math.abs(fraction - row.fraction) * Math.hypot(...row.start.map((from, axis) => row.end[axis] - from));
  return row.patch ? apart <= 16 : apart <= 0.125 && fraction < 1 === row.fraction < 1;
}

describe.skipIf(lacksMaps || !REFERENCE)('sweeps agree with the real engine', () => {
  const results = { 'without curves': [], 'with curves': [], 'on curves': [] };

  beforeAll(() => {
    for (const file of readdirSync(join(REFERENCE, 'traces'))) {
      const [straight, curved] = [false, true].map((curves) =>
        loadWorldModel(library, file.replace('.jsonl', ''), curves),
      );
      for (const line of readFileSync(join(REFERENCE, 'traces', file), 'utf8')
        .trim()
        .split('\n')) {
        const row = JSON.parse(line);
        results[row.patch ? 'on curves' : 'with curves'].push(agrees(curved, row));
        if (!row.patch) results['without curves'].push(agrees(straight, row));
      }
    }
  });

  it.each([
    ['without curves', 99.9],
    ['with curves', 99.5],
    ['on curves', 90],
  ])('%s, in at least %d%% of rows', (kind, percent) => {
    const rows = results[kind];
    const agreeing = rows.filter(Boolean).length;
    report(`${kind}: ${agreeing} of ${rows.length} rows agree`);
    expect((100 * agreeing) / rows.length).toBeGreaterThanOrEqual(percent);
  });
});
