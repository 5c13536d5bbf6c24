// Runs chaos seeds on a built `coldsnap/net`, and prints the processor time that they took.
// Its arguments are that file, the first seed and the number of runs.

import { pathToFileURL } from 'node:url';
import type * as Net from '../../src/api/net.ts';
import { tinyGame } from '../../src/lab/tiny-game.ts';

const { stress }: typeof Net = await import(pathToFileURL(process.argv[2]).href);
const [seed, runs] = process.argv.slice(3).map(Number);

const options = { game: tinyGame, faults: 'chaos', seconds: 10 } as const;
stress({ ...options, runs: Math.min(15, runs), seed: 0 });
const before = process.cpuUsage();
stress({ ...options, runs, seed });
const { user, system } = process.cpuUsage(before);
console.log((user + system) / 1e6);
