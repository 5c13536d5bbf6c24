import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileSource } from '../../src/cli/files.ts';
import { Library } from '../../src/level/quake/library.ts';

export const FOLDER = process.env.COLDSNAP_OPENARENA || '/usr/share/games/openarena/baseoa';

export const lacksMaps = !existsSync(join(FOLDER, 'pak1-maps.pk3'));
if (lacksMaps) {
  const problem = `OpenArena's maps are not in ${FOLDER}; docs/maps.md says how to install them`;
  if (process.env.CI) throw new Error(problem);
  process.stderr.write(`\n*** TESTS SKIPPED: ${problem} ***\n\n`);
}

const files = lacksMaps ? [] : readdirSync(FOLDER).filter((file) => file.endsWith('.pk3'));
export const sources = files.map((file) => fileSource(join(FOLDER, file)));
export const library = new Library();
/** The same files, as the first importer reads them. */
export const firstLibrary = new Library(1);
for (const source of sources) for (const each of [library, firstLibrary]) each.add(source);

/** Doors, lifts, pads, lava, water, curves, a void, and the most brushes. Kept replays name these level hashes. */
export const RELEASED_HASHES = {
  aggressor: '1116df8e2cc04c7e',
  oa_dm1: '97039dc9bc49386a',
  oa_dm4: '3ca5ba3c2234cd81',
  am_lavaarena: '75c58df3b3eadb72',
  wrackdm17: 'ea41e1c3773f33e1',
  kaos2: '59d4b9aa06f8076b',
  oa_spirit3: '31289453c561633f',
  islandctf: '98c0039df17e2ce4',
};
export const SAMPLE = process.env.COLDSNAP_ALL_MAPS ? library.mapNames : Object.keys(RELEASED_HASHES);

/** Vitest may hold back what a passing test logs. */
export function report(line: string): void {
  process.stdout.write(`${line}\n`);
}
