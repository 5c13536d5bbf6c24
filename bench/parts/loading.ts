import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { joinArchive } from '../../src/level/quake/archive.ts';
import { bundleOf } from '../../src/level/quake/bundle.ts';
import { lacksMaps, library } from '../../tests/maps/openarena.ts';
import { launchBrowser } from '../../tests/support/index.ts';
import { type Load, timeMap, timePractice } from '../loading/in-page.ts';
import { table } from '../markdown.ts';
import { definePart } from '../part.ts';
import { serveCheckouts } from '../sites.ts';
import { medianOf } from '../timing.ts';

/** Of OpenArena's maps, the first had the median time in release 1, and the second the longest. */
const ROUNDS = { Practice: 5, ...(!lacksMaps && { oa_spirit3: 3, islandctf: 1 }) };

export default definePart({
  title: 'Loading',
  needs: ['chromium'],
  async measure({ checkouts, pick, runs, ...options }) {
    const host = await options.host();
    const urls = await serveCheckouts(host, checkouts);
    const browser = await launchBrowser(host);
    const loads: Record<string, Load[]> = {};
    // A browser's first page also pays for starting its graphics.
    await timePractice(browser, urls.here);
    for (const [name, rounds] of pick(ROUNDS)) {
      const path = name === 'Practice' ? null : join(host.folder, `${name}.pk3`);
      if (path) writeFileSync(path, joinArchive(bundleOf(library, name)));
      for (let round = 0; round < runs(rounds); round++) {
        for (const checkout of checkouts) {
          const url = urls[checkout.name];
          const visits = path ? await timeMap(browser, url, name, path) : [await timePractice(browser, url)];
          for (const [visit, load] of visits.entries()) {
            const row = checkout.label(visit === 0 ? name : `${name} again`);
            loads[row] = [...(loads[row] ?? []), load];
          }
        }
      }
    }
    return loads;
  },
  describe: (figures) => [
    `The real page in Chromium, with nothing stored and its draw calls skipped, up to the match's first tick. **Practice** is
    pressed the moment that it appears. A map is dropped on a lobby and started at once, and then again on a second visit.
    \`oa_spirit3\` is a middling map, and \`islandctf\` the slowest. A map's first load shares the cores with the service worker,
    which is then storing the game. No packet leaves during a task, so the target is none over 100 ms.`,
    table('', figures, {
      rounds: (loads) => loads.length,
      'median to playing, ms': (loads) => medianOf(loads.map(({ millis }) => millis)),
      'longest task, ms': (loads) => Math.max(...loads.map((load) => load.longestTaskMillis)) || 'under 50',
    }),
  ],
});
