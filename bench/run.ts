import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { integerFlag, MAX_SEED } from '../src/cli/flags.ts';
import { EXIT_CHECK_FAILED, EXIT_UNUSABLE_INPUT, printJson } from '../src/cli/output.ts';
import { MODE_NAMES } from '../src/sim/modes/index.ts';
import { MODELLED, REAL_TIME, TIMED } from './parts/index.ts';
import type { Flags } from './run-part.ts';

function builtCheckout(folder: string): string {
  if (existsSync(join(folder, 'src/sim')) && existsSync(join(folder, 'dist/cli/main.js')))
    return resolve(folder);
  throw new InvalidArgumentError('It must be a checkout of Coldsnap in which `npm run build` has been run.');
}

const { only, json, ...flags } = new Command('npm run bench --')
  .addOption(
    new Option('--only <parts...>', 'run these parts')
      .choices([...TIMED, ...MODELLED, ...REAL_TIME])
      .default(TIMED, `those up to ${TIMED.at(-1)}`),
  )
  .option('--beside <folder>', 'also measure this checkout, in the parts that can', builtCheckout)
  .addOption(
    new Option('--write', "rewrite each part's section of docs/figures.md").conflicts([
      'quick',
      'rows',
      'runs',
      'seed',
      'mode',
    ]),
  )
  .option('--quick', 'run each part at its smallest size')
  .option('--rows <text>', 'only the rows whose name has this in it')
  .option('--runs <n>', 'seeds or rounds for each row', integerFlag(1, 100_000))
  .option('--seed <n>', 'for balance and aim-help: of the first match', integerFlag(0, MAX_SEED))
  .addOption(new Option('--mode <name>', 'for balance and bots').choices(MODE_NAMES).default('freeze'))
  .option('--json', 'print one JSON object, and no Markdown')
  .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT_UNUSABLE_INPUT))
  .parse()
  .opts<Flags & { only: string[]; json?: boolean }>();

const RUN_PART = fileURLToPath(new URL('run-part.ts', import.meta.url));
const all = {};
// Each part has a process of its own, so that its figures do not depend on what ran before it.
for (const name of only) {
  const startMs = performance.now();
  console.error(`Measuring: ${name}`);
  const { status, output } = spawnSync(
    process.execPath,
    [...process.execArgv, '--expose-gc', RUN_PART, name, JSON.stringify(flags), `${performance.timeOrigin}`],
    {
      encoding: 'utf8',
      stdio: ['ignore', json ? 'ignore' : 'inherit', 'inherit', 'pipe'],
      maxBuffer: Infinity,
    },
  );
  Object.assign(all, JSON.parse(output[3] || '{}'));
  if (status !== 0) process.exitCode = status ?? EXIT_CHECK_FAILED;
  console.error(`${name} took ${Math.round((performance.now() - startMs) / 1000)} s.`);
}
if (json) printJson(all);
