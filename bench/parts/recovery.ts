import { freezeTagSetup } from '../../src/cli/freeze-tag-lab.ts';
import { Lab } from '../../src/lab/lab.ts';
import type { Page } from '../../src/lab/page.ts';
import { loadArena } from '../../src/level/arenas/index.ts';
import type { Match } from '../../src/sim/match.ts';
import { createRules } from '../../src/sim/rules.ts';
import { table } from '../markdown.ts';
import { definePart, measureRows } from '../part.ts';
import { medianOf } from '../timing.ts';

const SEEDS = 50;
const LIMIT_MS = 30_000;
const setup = freezeTagSetup(loadArena('station'), createRules({ teamSize: 2 }), 'restless');

function msUntilPlaying(lab: Lab<Match>, page: Page<Match>, sinceMs: () => number): number {
  lab.runUntil(() => ((page.room.match?.seat ?? null) === null ? 'not playing' : null), LIMIT_MS);
  return lab.clock.nowMs - sinceMs();
}

const enters = (lab: Lab<Match>, page: Page<Match>) =>
  msUntilPlaying(lab, page, () => page.transport.linkedAtMs);

function msUntilRepaired(lab: Lab<Match>, page: Page<Match>, isLasting: boolean): number {
  const startMs = lab.clock.nowMs;
  let isRepaired = false;
  let isNamed = false;
  page.room.on('desync', ({ fields }) => {
    isNamed ||= fields[0].name.endsWith('.thaws');
  });
  page.room.on('snapshot', () => {
    isRepaired = true;
  });
  lab.corrupt(page, isLasting);
  lab.runUntil(() => (isNamed && isRepaired ? null : 'not named and repaired'), LIMIT_MS);
  return lab.clock.nowMs - startMs;
}

const CASES: Record<string, (lab: Lab<Match>, page: Page<Match>) => number> = {
  'late join': (lab) => enters(lab, lab.open()),
  reload(lab, page) {
    page.transport.unload();
    return enters(lab, lab.reopen(page));
  },
  'network back after 3 s'(lab, page) {
    lab.cut([page], lab.living, 3000);
    lab.clock.run(3000);
    const healedAtMs = lab.clock.nowMs;
    const isLate = () => lab.pages[0].room.members.some(({ late }) => late);
    lab.runUntil(() => (isLate() ? 'still late' : null), LIMIT_MS);
    return lab.clock.nowMs - healedAtMs;
  },
  'network back after 7 s'(lab, page) {
    lab.cut([page], lab.living, 7000);
    lab.clock.run(7000);
    const healedAtMs = lab.clock.nowMs;
    lab.runUntil(() => (page.disturbedAtMs > healedAtMs ? null : 'no snapshot'), LIMIT_MS);
    return msUntilPlaying(lab, page, () => healedAtMs);
  },
  'repair by own resimulation': (lab, page) => msUntilRepaired(lab, page, false),
  'repair from the majority': (lab, page) => msUntilRepaired(lab, page, true),
};

export default definePart({
  title: 'Recovery',
  measure: ({ pick, runs }) =>
    measureRows(pick(CASES), (measure) =>
      Array.from({ length: runs(SEEDS) }, (_, seed) => {
        const lab = new Lab({ ...setup, seed });
        const pages = lab.startMatch(3);
        lab.clock.run(lab.random.between(500, 1000));
        return measure(lab, pages[2]);
      }),
    ),
  describe: (figures) => [
    `A freeze-tag match of three on the reference link, over ${SEEDS} seeds, to the next 50 ms. A join or a reload is timed from the
    channel's opening to playing, without loading the level. A repair includes naming the corrupted field.`,
    table('ms', figures, { median: medianOf, worst: (times) => Math.max(...times) }),
  ],
});
