// The folder `1` holds what release 1 wrote, and in `expected.json` what release 1 said of it. None of it changes.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const pathOf = (file: string) => fileURLToPath(new URL(`1/${file}`, import.meta.url));
export const readJson = (file: string) => JSON.parse(readFileSync(pathOf(file), 'utf8'));
export const EXPECTED = readJson('expected.json');
