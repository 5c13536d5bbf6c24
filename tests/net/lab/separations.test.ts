import { expect, test } from 'vitest';
import { SAMPLE_MS, Separations } from '../../../src/net/lab/separations.ts';
import { runningMatch } from '../support.ts';

test.each([
  [5000, true],
  [11_000, false],
])('a gap %i ms before the coordinator died, 8 s ago, still counts: %s', (beforeMs, counts) => {
  const { lab, pages } = runningMatch(2);
  const separations = new Separations(lab.network);
  const run = (ms) => {
    for (let passedMs = 0; passedMs < ms; passedMs += SAMPLE_MS) {
      lab.clock.run(SAMPLE_MS);
      separations.sample(pages);
    }
  };
  lab.cut([pages[0]], [pages[1]], 1000);
  run(1000 + beforeMs);
  pages[0].transport.kill();
  run(8000);
  expect([separations.excusesSplit(), separations.lostCoordinatorAfterGap()]).toEqual([false, counts]);
});
