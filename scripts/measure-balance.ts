// Plays matches between scripted stand-ins for people and bots, and prints the table in docs/modes.md.
// Usage: npm run measure:balance -- [--mode NAME] [--rounds N] [--seed N] [TOPIC...]
import { Argument, Command, Option } from 'commander';
import { playSeries } from '../bench/balance/series.ts';
import { TOPICS } from '../bench/balance/topics.ts';
import { integerFlag, MAX_SEED } from '../src/cli/flags.ts';
import { MODE_NAMES, modeNumber } from '../src/sim/modes/index.ts';
import { printHeading, printRow } from './table.ts';

const program = new Command('measure:balance')
  .addArgument(new Argument('[topic...]', 'all of them, if none is named').choices(Object.keys(TOPICS)))
  .addOption(new Option('--mode <name>', 'for rows that name none').choices(MODE_NAMES).default('freeze'))
  .option('--rounds <n>', 'the fewest for each row', integerFlag(1, 100_000), 300)
  .option('--seed <n>', "of each row's first match", integerFlag(0, MAX_SEED), 10_000)
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();
const { mode, rounds, seed } = program.opts();
const percent = (value: number) => `${value.toFixed(0)}%`;

printHeading(['row', 'rounds', 'won', 'median round', 'thaws a round', 'mugs a round', 'waiting', 'frozen']);
for (const topic of program.args.length > 0 ? program.args : Object.keys(TOPICS)) {
  for (const { title, rules, ...sides } of TOPICS[topic]) {
    const result = playSeries({ ...sides, rules: { mode: modeNumber(mode), ...rules }, rounds, seed });
    printRow([
      title,
      result.rounds,
      percent(result.roundsWonPercent),
      `${result.medianSeconds.toFixed(1)} s`,
      result.thawsPerRound.toFixed(1),
      result.cocoasPerRound.toFixed(1),
      percent(result.waitingPercent),
      percent(result.frozenPercent),
    ]);
  }
}
