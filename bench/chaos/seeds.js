// Runs chaos seeds on a built `coldsnap/net`, and prints the processor time that they took.
// Usage: node seeds.js ENTRY FIRST_SEED RUNS

import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const [entry, seed, runs] = [pathToFileURL(process.argv[2]), ...process.argv.slice(3).map(Number)];
// The package does not export the tiny game, and releases up to 1.1.0 keep it in the second place.
const tiny = ['../lab/tiny-game.js', 'lab/tiny-game.js'].map((path) => new URL(path, entry)).find(existsSync);
const { stress } = await import(entry);
const { tinyGame } = await import(tiny);

const options = { game: tinyGame, faults: 'chaos', seconds: 10 };
stress({ ...options, runs: Math.min(15, runs), seed: 0 });
const before = process.cpuUsage();
stress({ ...options, runs, seed });
const { user, system } = process.cpuUsage(before);
console.log((user + system) / 1e6);
