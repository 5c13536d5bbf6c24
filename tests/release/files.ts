// Each numbered folder holds what that release wrote, and in `expected.json` what it said of it. None of it changes.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** `version` is that of the replay format and of the simulation that it recorded. `fullLog` states every rule. */
function openRelease(number: number, version: number, fullLog: string) {
  const pathOf = (file: string) => fileURLToPath(new URL(`${number}/${file}`, import.meta.url));
  const readJson = (file: string) => JSON.parse(readFileSync(pathOf(file), 'utf8'));
  const { rules } = JSON.parse(readFileSync(pathOf(fullLog), 'utf8').split('\n')[0]);
  return {
    number,
    version,
    ruleNames: Object.keys(rules),
    pathOf,
    readJson,
    expected: readJson('expected.json'),
  };
}

export const RELEASES = [openRelease(1, 1, 'floes.jsonl'), openRelease(2, 2, 'rink.bare.jsonl')];
