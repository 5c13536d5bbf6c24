import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileSource } from '../../src/cli/files.ts';
import { Library } from '../../src/level/quake/library.ts';

export const FOLDER = process.env.COLDSNAP_OPENARENA || '/usr/share/games/openarena/baseoa';

export const lacksMaps = !existsSync(join(FOLDER, 'pak1-maps.pk3'));
if (lacksMaps) {
  const problem = `OpenArena's maps are not in ${FOLDER}; docs/reference/maps.md says how to install them`;
  if (process.env.CI) throw new Error(problem);
  process.stderr.write(`\n*** TESTS SKIPPED: ${problem} ***\n\n`);
}

const files = lacksMaps ? [] : readdirSync(FOLDER).filter((file) => file.endsWith('.pk3'));
export const sources = files.map((file) => fileSource(join(FOLDER, file)));
export const library = new Library();
/** The same files, as the first importer reads them. */
export const firstLibrary = new Library(1);
for (const source of sources) for (const each of [library, firstLibrary]) each.add(source);

/** Doors, lifts, pads, lava, water, curves, a void, a fan, and the most brushes. */
const VARIED = [
  'aggressor',
  'oa_dm1',
  'oa_dm4',
  'am_lavaarena',
  'wrackdm17',
  'kaos2',
  'oa_spirit3',
  'pxlfan',
  'islandctf',
];
export const SAMPLE = process.env.COLDSNAP_ALL_MAPS ? library.mapNames : VARIED;

/** Vitest may hold back what a passing test logs. */
export function report(line: string): void {
  process.stdout.write(`${line}\n`);
}
