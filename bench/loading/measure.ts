// How long a match takes to load, in this checkout and in another, which take turns.

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { joinArchive } from '../../src/level/quake/archive.ts';
import { bundleOf } from '../../src/level/quake/bundle.ts';
import { lacksMaps, library } from '../../tests/maps/openarena.ts';
import { type Host, launchBrowser, REPOSITORY, serveGame } from '../../tests/support/index.ts';
import { buildCheckout } from '../../tests/support/site.ts';
import { medianOf } from '../timing.ts';
import { type Load, timeMap, timePractice } from './in-page.ts';

/** Of OpenArena's maps, the one whose time was the median in release 1, and the slowest. */
const [MEDIAN_MAP, SLOWEST_MAP] = ['oa_spirit3', 'islandctf'];
const PRACTICE_ROUNDS = 5;
const MAP_ROUNDS = { [MEDIAN_MAP]: 3, [SLOWEST_MAP]: 1 };
/** Node takes one map in this many, and the slowest. */
const MAP_STRIDE = 6;

export interface LoadingFigures {
  /** By what is loaded: the median time, and the longest task of any round. */
  chromium: Record<string, Load>;
  /** Processor time from a map's files to a match. */
  node?: { medianMillis: number; longestMillis: number };
}

function timeMapsInNode(checkout: string): LoadingFigures['node'] {
  const sample = library.mapNames.filter((_, at) => at % MAP_STRIDE === 0);
  const args = ['--import', 'tsx', 'scripts/measure-maps.ts', ...new Set([...sample, SLOWEST_MAP])];
  const output = execFileSync(process.execPath, args, { cwd: checkout, encoding: 'utf8' });
  const [, median, longest] = /median (\S+) s, longest (\S+) s/.exec(output) ?? [];
  return { medianMillis: 1000 * Number(median), longestMillis: 1000 * Number(longest) };
}

function summarise(loads: Load[]): Load {
  return {
    millis: medianOf(loads.map(({ millis }) => millis)),
    longestTaskMillis: Math.max(...loads.map(({ longestTaskMillis }) => longestTaskMillis)),
  };
}

/** By checkout: `here`, and `beside` if there is one. */
export async function measureLoading(host: Host, beside?: string): Promise<Record<string, LoadingFigures>> {
  const contenders = [];
  for (const [label, checkout] of Object.entries({ here: REPOSITORY, ...(beside && { beside }) })) {
    const { url } = await serveGame(host, { site: await buildCheckout(host, checkout) });
    contenders.push({ label, checkout, url, loads: new Map<string, Load[]>() });
  }
  const note = (loads: Map<string, Load[]>, row: string, load: Load) =>
    loads.set(row, [...(loads.get(row) ?? []), load]);

  const browser = await launchBrowser(host);
  // A browser's first page also pays for starting its graphics.
  await timePractice(browser, contenders[0].url);
  for (let round = 0; round < PRACTICE_ROUNDS; round++)
    for (const { url, loads } of contenders) note(loads, 'Practice', await timePractice(browser, url));
  for (const [name, rounds] of lacksMaps ? [] : Object.entries(MAP_ROUNDS)) {
    const path = join(host.folder, `${name}.pk3`);
    writeFileSync(path, joinArchive(bundleOf(library, name)));
    for (let round = 0; round < rounds; round++) {
      for (const { url, loads } of contenders) {
        const [first, second] = await timeMap(browser, url, name, path);
        note(loads, name, first);
        note(loads, `${name}, again`, second);
      }
    }
  }
  await browser.close();

  return Object.fromEntries(
    contenders.map(({ label, checkout, loads }) => {
      const chromium = Object.fromEntries([...loads].map(([row, each]) => [row, summarise(each)]));
      return [label, { chromium, node: lacksMaps ? undefined : timeMapsInNode(checkout) }];
    }),
  );
}
