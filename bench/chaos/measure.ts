import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { REPOSITORY } from '../../tests/support/index.ts';

const SEEDS = fileURLToPath(new URL('seeds.js', import.meta.url));
const COMPILER = ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.build.json'];
const TURNS = 3;
const RUNS_A_TURN = 40;

/** Chaos seeds for each second of processor time, by checkout. They take turns, since the machine's speed drifts. */
export function measureChaos(beside: string | undefined): Record<string, number> {
  const checkouts = Object.entries({ here: REPOSITORY, ...(beside && { beside }) }).map(([name, folder]) => ({
    name,
    folder,
    seconds: 0,
  }));
  for (const { folder } of checkouts) execFileSync(process.execPath, COMPILER, { cwd: folder });
  for (let turn = 0; turn < TURNS; turn++) {
    for (const checkout of checkouts) {
      const flags = [SEEDS, checkout.folder, `${100 + turn * RUNS_A_TURN}`, `${RUNS_A_TURN}`];
      checkout.seconds += Number(execFileSync(process.execPath, flags, { encoding: 'utf8' }));
    }
  }
  return Object.fromEntries(checkouts.map(({ name, seconds }) => [name, (TURNS * RUNS_A_TURN) / seconds]));
}
