import { modeNumber } from '../../src/sim/modes/index.ts';
import { playSeries } from '../balance/series.ts';
import { TOPICS } from '../balance/topics.ts';
import { percent, table } from '../markdown.ts';
import { definePart, measureRows } from '../part.ts';

const ROUNDS = 300;
const ROWS = Object.fromEntries(Object.values(TOPICS).flatMap((rows) => rows.map((row) => [row.title, row])));

export default definePart({
  title: 'Balance',
  measure: ({ pick, runs, mode, seed = 10_000 }) =>
    measureRows(pick(ROWS), ({ rules, ...sides }) =>
      playSeries({ ...sides, rules: { mode: modeNumber(mode), ...rules }, rounds: runs(ROUNDS), seed }),
    ),
  describe: (figures) => [
    `The people here are scripted stand-ins. One moves as a Normal bot does, and fires as soon as it can. Poor, average and good
    ones aim from what they saw 24, 16 and 11 ticks ago, with a standard deviation of 5°, 2.5° and 1.2°. They neither
    strafe-jump nor plan, so people may find tricks that they do not. \`rush\` runs in to tag, \`circle\` tries to get round to
    the back, and \`camp\` stands still to shoot.`,
    `Each row plays whole matches until it has ${ROUNDS} rounds, three a side unless it says otherwise, on the large arenas in
    turn, with the sides changing ends. Bots on Auto fill the empty seats. A share of rounds has a standard error of about 3
    points. "Won" is the first-named side's share, "frozen" its first person's time in ice, and "waiting" their time knocked out
    or between rounds, from the start of the warm-up to the end of the last banner.`,
    table('', figures, {
      won: (row) => percent(row.roundsWonPercent / 100, 0),
      'median round, s': (row) => Math.round(row.medianSeconds),
      thaws: (row) => row.thawsPerRound.toFixed(1),
      waiting: (row) => percent(row.waitingPercent / 100),
      frozen: (row) => percent(row.frozenPercent / 100, 0),
    }),
    `The targets: six average people have rounds of at least 25 s and 3 thaws, and wait at most 18%. A poor player is frozen at
    most 25%. Uneven sides win 40 to 60%. A good player wins under 45% against Expert bots, and a poor one over 50% against Easy.
    No trick beats mixed play by over 5 points against bots, or wins over 55% against people.`,
  ],
});
