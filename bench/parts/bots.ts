import { ARENA_NAMES } from '../../src/level/arenas/index.ts';
import { table } from '../markdown.ts';
import { definePart, measureRows, named } from '../part.ts';
import { percentileOf, sumOf } from '../timing.ts';

const SEEDS = 10;

export default definePart({
  title: 'Bots',
  measure({ here, pick, runs, mode }) {
    return measureRows(pick(named(ARENA_NAMES)), (arena) => {
      const matches = Array.from({ length: runs(SEEDS) }, (_, at) =>
        here.report(`simulate --map ${arena} --mode ${mode} --seed ${at + 1} --seconds 300`),
      );
      return {
        wins: [0, 1].map((team) => sumOf(matches.map(({ wins }) => wins[team]))),
        roundSeconds: matches.flatMap(({ roundSeconds }) => roundSeconds),
        freezes: sumOf(matches.map(({ freezes }) => freezes)),
        thaws: sumOf(matches.map(({ thaws }) => thaws)),
        longestStuckSeconds: Math.max(...matches.map(({ longestStuckSeconds }) => longestStuckSeconds)),
      };
    });
  },
  describe: (figures) => [
    `Normal bots play three a side, for five minutes with each of ${SEEDS} seeds. Their rounds are long, because bots pace them.
    This is written only if nobody was ever in solid or outside the level.`,
    table('arena', figures, {
      'rounds won': (row) => row.wins.join(' to '),
      'a round, s: 10th, 50th, 90th percentile': (row) =>
        [0.1, 0.5, 0.9].map((share) => Math.round(percentileOf(row.roundSeconds, share))).join(', '),
      freezes: (row) => `${row.freezes}`,
      thaws: (row) => `${row.thaws}`,
      'longest stuck, s': (row) => row.longestStuckSeconds,
    }),
  ],
});
