// Each numbered folder holds what that release wrote, and in `expected.json` what it said of it. None of it changes.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** `version` is that of the replay format and of the simulation that it recorded. */
function openRelease(number: number, version: number) {
  const pathOf = (file: string) => fileURLToPath(new URL(`${number}/${file}`, import.meta.url));
  const readJson = (file: string) => JSON.parse(readFileSync(pathOf(file), 'utf8'));
  return {
    number,
    version,
    pathOf,
    readJson,
    expected: readJson('expected.json'),
  };
}

export const RELEASES = [openRelease(1, 1), openRelease(2, 2), openRelease(3, 3)];
