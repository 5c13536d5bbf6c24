import { figure, table } from '../markdown.ts';
import { definePart, measureRows } from '../part.ts';

const MINORITY = '--faults minority --rtt 60 --jitter 0 --loss 0 --seconds 50';
/** The seeds for each. */
const FAULTS = {
  '--faults drop --seconds 3 --loss 20': 200,
  '--faults chaos --seconds 30': 200,
  [`${MINORITY} --peers 5`]: 40,
  [`${MINORITY} --peers 7`]: 20,
};

export default definePart({
  title: 'Faults',
  measure({ here, pick, runs }) {
    return measureRows(pick(FAULTS), (seeds, flags) =>
      here.report(`stress --game tiny ${flags} --seed 1000 --runs ${runs(seeds)}`),
    );
  },
  describe: (figures) => [
    'Each row is `coldsnap stress --game tiny --seed 1000` with these flags, and is written only if no run fails a check.',
    table('flags', Object.fromEntries(Object.entries(figures).map(([flags, row]) => [`\`${flags}\``, row])), {
      seeds: (row) => row.runs,
      'needless snapshots': (row) => row.needlessSnapshots,
      "the healthy core's deepest rollback": ({ core }) => core?.deepestRollback ?? '',
      'its longest wait to confirm': ({ core }) => (core ? `${figure(core.longestWaitMs / 1000)} s` : ''),
    }),
  ],
});
