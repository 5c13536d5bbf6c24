// A run of a time trial is an ordinary replay. It states no time: that comes from simulating it.

import { COURSE_NAMES, loadCourse, medalsFor } from '../../level/arenas/courses.ts';
import { TICKS_PER_SECOND, type Ticks } from '../../sim/math/fixed.ts';
import { modeNumber } from '../../sim/modes/index.ts';
import { hasFinished, RUNNER } from '../../sim/modes/time-trial/index.ts';
import { createRules, type RuleName } from '../../sim/rules.ts';
import { createWorld } from '../../sim/step.ts';
import type { World } from '../../sim/world.ts';
import { ReplayError } from '../format.ts';
import type { Replay } from './header.ts';
import { verifyReplay } from './index.ts';
import { Recorder } from './recorder.ts';

const RULES = createRules({ mode: modeNumber('time-trial') });
const SEED = 0;
const MOST_TICKS = RULES.roundTicks + TICKS_PER_SECOND;

export interface TrialRun {
  course: string;
  runner: string;
  /** The clock at each gate, and at the last. */
  splits: Ticks[];
  ticks: Ticks;
  medals: number;
}

export const isTrial = ({ header }: Replay): boolean => header.rules.mode === RULES.mode;

/** Such as `12.35`. */
export const secondsText = (ticks: Ticks): string => (ticks / TICKS_PER_SECOND).toFixed(2);

export function createTrialWorld(course: string): World {
  return createWorld(loadCourse(course).physics, RULES, SEED);
}

export function createTrialRecorder(course: string, runner: string): Recorder {
  return new Recorder({ level: loadCourse(course), rules: RULES, seed: SEED, names: { [RUNNER]: runner } });
}

/** Why a replay would prove nothing, whatever its commands. */
function findFault(replay: Replay): string | undefined {
  const { rules, level } = replay.header;
  const [first, ...others] = replay.segments;
  if (!isTrial(replay)) return 'it is a match, and not a run of the time trial';
  if (!COURSE_NAMES.includes(level.name) || level.hash !== loadCourse(level.name).physics.hash)
    return 'its course is not one of this version';
  const changed = (Object.keys(RULES) as RuleName[]).find((name) => rules[name] !== RULES[name]);
  if (changed) return `its rule ${changed} is not the time trial's`;
  if (first.snapshot || others.length > 0) return 'it goes on from a snapshot';
  return first.lastTick > MOST_TICKS ? 'it is longer than the limit of 5 minutes' : undefined;
}

/** `onClock` sees each tick that the clock counts. Throws a `ReplayError` unless it is a whole, fair run. */
export function simulateRun(replay: Replay, onClock?: (world: World) => void): TrialRun {
  const fault = findFault(replay);
  if (fault) throw new ReplayError('invalid', fault);
  const splits: Ticks[] = [];
  let isFinished = false;
  let isOver = false;
  const { ok } = verifyReplay(replay, {
    onTick({ world }) {
      isOver ||= isFinished || world.game.round > 1;
      if (isOver || world.trial.ticks === 0) return;
      onClock?.(world);
      if (world.trial.gatesPassed > splits.length) splits.push(world.trial.ticks);
      isFinished = hasFinished(world);
    },
  });
  if (!ok) throw new ReplayError('damaged', 'it is cut short, or does not play as it was recorded');
  if (!isFinished) throw new ReplayError('invalid', 'it does not reach the last gate');
  const { names, level } = replay.header;
  const ticks = splits[splits.length - 1];
  return {
    course: level.name,
    runner: names[RUNNER] || 'A penguin',
    splits,
    ticks,
    medals: medalsFor(level.name, ticks),
  };
}
