// The games that the lab can be pointed at.

import type { LabSetup } from '../../lab/lab.ts';
import { ARENA_NAMES } from '../../level/arenas/index.ts';
import { type AnySimulation, DEFAULT_SEATS } from '../../net/game.ts';
import type { Room } from '../../net/types.ts';
import { recordRoom } from '../../replay/generic/index.ts';
import type { Match } from '../../sim/match.ts';
import { createRules } from '../../sim/rules.ts';
import { duelSubject } from '../duel/duel.ts';
import type { DuelCounts } from '../duel/scorer.ts';
import { countUndone, freezeTagSetup, recordFreezeTag, type UndoneEvents } from '../freeze-tag-lab.ts';
import { FREEZE_TAG, isPath, loadGame, loadInput } from '../load-game.ts';
import { loadLevel } from '../load-level.ts';
import { UnusableInput } from '../output.ts';
import type { StressFlags } from './flags.ts';

/** What a game adds to the report: groups of counts, each summed over the runs. */
export interface Counts extends Partial<DuelCounts> {
  undone?: UndoneEvents;
}

export interface Subject<S extends AnySimulation = AnySimulation> {
  /** Sets one run up. Its `counts` are read when it is over. */
  prepare(): { setup: LabSetup<S>; counts: Counts; watch?(room: Room<S>): void };
  record?(room: Room<S>): { toBytes(): Uint8Array };
}

function freezeTagSubject({
  map = ARENA_NAMES[0],
  name,
  peers = 3,
  faults,
  input,
}: StressFlags): Subject<Match> {
  const level = loadLevel(map, name);
  // Chaos brings latecomers, who need seats. Otherwise small teams end more rounds, and two can thaw.
  const rules = createRules({
    teamSize: Math.max(
      2,
      Math.ceil((faults === 'chaos' ? DEFAULT_SEATS : Math.min(peers, DEFAULT_SEATS)) / 2),
    ),
  });
  return {
    prepare() {
      const undone = { freezes: 0, thaws: 0, roundEnds: 0 };
      const watch = (room: Room<Match>) => countUndone(room, undone);
      return { setup: freezeTagSetup(level, rules, input), counts: { undone }, watch };
    },
    record: (room) => recordFreezeTag(room, level, rules),
  };
}

export async function loadSubject(flags: StressFlags): Promise<Subject> {
  if (!isPath(flags.input)) return loadPlainSubject(flags);
  const subject = await loadPlainSubject({ ...flags, input: 'restless' });
  const input = await loadInput(flags.input);
  const prepare = () => {
    const run = subject.prepare();
    return { ...run, setup: { ...run.setup, input } };
  };
  return { ...subject, prepare };
}

async function loadPlainSubject(flags: StressFlags): Promise<Subject> {
  if (!flags.claims && flags.input !== 'duel') throw new UnusableInput('--no-claims needs --input duel');
  // The runner only hands a subject's rooms back to it, so it need not know their type.
  if (flags.game === FREEZE_TAG)
    return (flags.input === 'duel' ? duelSubject : freezeTagSubject)(flags) as unknown as Subject;
  if (flags.input !== 'restless') throw new UnusableInput(`--input ${flags.input} needs --game freezetag`);
  for (const flag of ['map', 'name'] as const) {
    if (flags[flag] !== undefined) throw new UnusableInput(`--${flag} needs --game freezetag`);
  }
  const game = await loadGame(flags.game);
  return { prepare: () => ({ setup: { game }, counts: {} }), record: recordRoom };
}
