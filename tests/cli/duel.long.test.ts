import { expect, test } from 'vitest';
import { callColdsnap } from './run.ts';

const stress = (line) => callColdsnap(['stress', ...line.split(' ')]);
const DUEL = '--input duel --rtt 300 --seconds 25';

test('at 300 ms, what is under the crosshair is hit', async () => {
  const { failures, shots, markers, hitsByGap } = JSON.parse((await stress(`${DUEL} --json`)).stdout);
  expect(shots.onTarget).toBeGreaterThan(20);
  expect([failures, shots.confirmed, markers]).toEqual([
    0,
    shots.onTarget,
    { shown: shots.onTarget, undone: 0 },
  ]);
  expect(Object.values(hitsByGap).reduce((sum, hits) => sum + hits)).toBe(shots.confirmed);
});

test('without claims, most such beams miss', async () => {
  const { stdout } = await stress(`${DUEL} --no-claims`);
  const [, hits, shots] = stdout.match(/that hit: (\d+) of (\d+)/).map(Number);
  expect(shots).toBeGreaterThan(20);
  expect(hits / shots).toBeLessThan(0.6);
});

test.each([
  ['--no-claims', '--no-claims needs --input duel'],
  ['--input duel --game tiny', '--input duel needs --game freezetag'],
])('%s is refused', (line, message) => expect(stress(line)).rejects.toThrow(message));
