// Prints the processor time that OpenArena's maps take from their files to a match, navigation included.
// Usage: npm run measure:maps -- [MAP...]
import { importFiles } from '../src/app/maps/jobs.ts';
import { Match } from '../src/sim/match.ts';
import { createRules } from '../src/sim/rules.ts';
import { lacksMaps, library, report, sources } from '../tests/maps/openarena.ts';

function measureSeconds(name: string): number {
  const before = process.cpuUsage();
  new Match(importFiles(sources, name).level.physics, createRules({}), 1);
  const { user, system } = process.cpuUsage(before);
  const seconds = (user + system) / 1e6;
  report(`${name.padEnd(20)} ${seconds.toFixed(2)} s`);
  return seconds;
}

if (lacksMaps) process.exit(2);
const names = process.argv.length > 2 ? process.argv.slice(2) : library.mapNames;
const unknown = names.filter((name) => !library.mapNames.includes(name));
if (unknown.length > 0) {
  process.stderr.write(`There is no map called ${JSON.stringify(unknown[0])}.\n`);
  process.exit(2);
}
const sorted = names.map(measureSeconds).sort((a, b) => a - b);
const [median, longest] = [sorted.length >> 1, sorted.length - 1].map((at) => sorted[at].toFixed(2));
report(`From file to playable, over ${names.length} maps: median ${median} s, longest ${longest} s`);
