import { playSeries } from '../balance/series.ts';
import type { Person } from '../balance/stand-in.ts';
import { LARGE_ARENAS } from '../balance/topics.ts';
import { percent, table } from '../markdown.ts';
import { definePart, measureRows } from '../part.ts';

const ROUNDS = 300;
const HANDS = {
  'a mouse': undefined,
  'a thumb, no help': { aimHelp: false, autoFire: false },
  'a thumb, slowed and followed': { aimHelp: true, autoFire: false },
  'a thumb, all help': { aimHelp: true, autoFire: true },
};
/** The size of a team, and how many of it are people. */
const SIDES = { 'one against one': [1, 1], 'each with two bots': [3, 1], 'three against three': [3, 3] };

function row(
  aim: Person['aim'],
  hand: keyof typeof HANDS,
  against: Person['aim'],
  sides: keyof typeof SIDES,
) {
  const [teamSize, people] = SIDES[sides];
  const us: Person[] = Array(people).fill({ aim, touch: HANDS[hand] });
  const them: Person[] = Array(people).fill({ aim: against });
  return [`${aim} with ${hand}, against ${against}, ${sides}`, { us, them, rules: { teamSize } }] as const;
}

const ROWS = Object.fromEntries([
  row('poor', 'a mouse', 'average', 'one against one'),
  row('poor', 'a mouse', 'good', 'one against one'),
  row('poor', 'a thumb, no help', 'average', 'one against one'),
  row('poor', 'a thumb, no help', 'good', 'one against one'),
  row('poor', 'a thumb, slowed and followed', 'average', 'one against one'),
  ...(Object.keys(SIDES) as (keyof typeof SIDES)[]).flatMap((sides) => [
    row('poor', 'a thumb, all help', 'average', sides),
    row('average', 'a thumb, all help', 'good', sides),
  ]),
]);

export default definePart({
  title: 'Aim help',
  measure: ({ pick, runs, seed = 10_000 }) =>
    measureRows(pick(ROWS), (sides) =>
      playSeries({ ...sides, arenas: LARGE_ARENAS, rounds: runs(ROUNDS), seed }),
    ),
  describe: (figures) => [
    `The players and the matches are those of [Balance](#balance): all are scripted, and each opponent has a mouse and no help.
    A thumb plays through the page's own input, camera and aim help. It drags by whole pixels at up to 1,200 a second, lifts
    after 160, and carries its error as a slow drift. It sees what aim help did as late as it sees an enemy. With all help it
    leaves the beam to fire by itself, and still throws snowballs.`,
    table('', figures, { won: (row) => percent(row.roundsWonPercent / 100, 0) }),
    'The targets, with all help: poor wins at least 40% against average, and average at most 50% against good.',
  ],
});
