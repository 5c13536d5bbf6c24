// How long a freeze-tag match takes to let a player in, and to repair one, on the reference link.
// Times are virtual, so they leave out loading the level and are the same on every machine.

import { freezeTagSetup } from '../src/cli/freeze-tag-lab.ts';
import { Lab } from '../src/lab/lab.ts';
import type { Page } from '../src/lab/page.ts';
import { loadArena } from '../src/level/arenas/index.ts';
import type { Match } from '../src/sim/match.ts';
import { createRules } from '../src/sim/rules.ts';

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

for (const [name, measure] of Object.entries(CASES)) {
  const times = Array.from({ length: SEEDS }, (_, seed) => {
    const lab = new Lab({ ...setup, seed });
    const pages = lab.startMatch(3);
    lab.clock.run(lab.random.between(500, 1000));
    return Math.round(measure(lab, pages[2]));
  }).sort((a, b) => a - b);
  console.log(`${name}: median ${times[SEEDS / 2]} ms, worst ${times[SEEDS - 1]} ms of ${SEEDS} seeds`);
}
