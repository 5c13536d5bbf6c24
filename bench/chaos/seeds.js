// Runs chaos seeds on the built library of a checkout, and prints the processor time that they took.
// Usage: node seeds.js FOLDER FIRST_SEED RUNS

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const WARM_UP_RUNS = 15;
const [folder, seed, runs] = process.argv.slice(2);
const built = (file) => import(pathToFileURL(join(folder, 'dist/net', file)).href);
const { stress } = await built('index.js');
const { tinyGame } = await built('lab/tiny-game.js');

const options = { game: tinyGame, faults: 'chaos', seconds: 10 };
stress({ ...options, runs: WARM_UP_RUNS, seed: 0 });
const before = process.cpuUsage();
stress({ ...options, runs: Number(runs), seed: Number(seed) });
const { user, system } = process.cpuUsage(before);
console.log((user + system) / 1e6);
