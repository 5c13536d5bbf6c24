import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { table } from '../markdown.ts';
import { definePart } from '../part.ts';

const SEEDS = fileURLToPath(new URL('../chaos/seeds.ts', import.meta.url));

export default definePart({
  title: 'Chaos',
  measure({ checkouts, quick, runs }) {
    const [turns, seeds] = [quick ? 1 : 2, runs(40)];
    const seconds = checkouts.map(() => 0);
    for (let turn = 0; turn < turns; turn++) {
      for (const [at, checkout] of checkouts.entries()) {
        const flags = ['--import', 'tsx', SEEDS, checkout.entry('net'), `${100 + turn * seeds}`, `${seeds}`];
        seconds[at] += Number(execFileSync(process.execPath, flags, { encoding: 'utf8' }));
      }
    }
    return Object.fromEntries(
      checkouts.map((each, at) => [each.label('one core'), (turns * seeds) / seconds[at]]),
    );
  },
  describe: (figures) => [
    'Runs of 10 s of chaos on the tiny game, with the checkers, once the engine is warm. `--jobs` shares them among cores.',
    table('', figures, { 'seeds in a second of processor time': (rate) => rate }),
  ],
});
