// Prints the processor seconds that each named map takes from its files to a match, navigation included.
// It runs outside Vitest, whose way of linking modules makes the survey several times slower.
import { importFiles } from '../../src/app/maps/jobs.ts';
import { Match } from '../../src/sim/match.ts';
import { createRules } from '../../src/sim/rules.ts';
import { sources } from './openarena.ts';

const seconds = process.argv.slice(2).map((name) => {
  const before = process.cpuUsage();
  new Match(importFiles(sources, name).level.physics, createRules({}), 1);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
});
process.stdout.write(JSON.stringify(seconds));
