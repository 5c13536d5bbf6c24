import { inOneGo } from '../sim/in-one-go.ts';
import { compareRows } from './compare-rows.ts';
import { type Difference, diffLogs, type ReplayDiff } from './diff-logs.ts';
import type { Replay, ReplayHeader } from './format.ts';
import { Playback } from './playback.ts';
import type { VerifyOptions } from './verify.ts';

function compareSettings(left: ReplayHeader, right: ReplayHeader): Difference[] {
  const flatten = ({ simulation, seed, rules }: ReplayHeader): Record<string, number> => ({
    simulation,
    seed,
    ...Object.fromEntries(Object.entries(rules).map(([name, value]) => [`rules.${name}`, value])),
  });
  const others = flatten(right);
  return Object.entries(flatten(left))
    .map(([field, value]) => ({ field, left: value, right: others[field] }))
    .filter((pair) => pair.left !== pair.right);
}

function compareLevels({ level: left }: ReplayHeader, { level: right }: ReplayHeader): Difference[] {
  const key = left.hash && right.hash ? 'hash' : 'name';
  if (left[key] === right[key]) return [];
  const [one, other] = [left, right].map(({ name, hash }) => (hash ? `${name} (${hash})` : name));
  return [{ field: 'level', left: one, right: other }];
}

function compareWorlds(
  { world: { layout, words } }: Playback,
  { world: { words: others } }: Playback,
): Difference[] {
  return words.every((word, at) => word === others[at]) ? [] : layout.differences(words, others);
}

function compareCommands(one: Int32Array, other: Int32Array): Difference[] {
  const found: Difference[] = [];
  compareRows(one, other, (seat, name, left, right) =>
    found.push({ field: `commands[${seat}].${name}`, left, right }),
  );
  return found;
}

/** Finds where two logs of one match of freeze tag part, over the ticks that both hold. */
export function diffReplays(left: Replay, right: Replay, options: VerifyOptions = {}): ReplayDiff {
  return inOneGo(diffReplaysBySteps(left, right, options));
}

export function diffReplaysBySteps(
  left: Replay,
  right: Replay,
  { map, onTick }: VerifyOptions,
): Generator<void, ReplayDiff> {
  const levels = compareLevels(left.header, right.header);
  return diffLogs(left, right, {
    settings: [...levels, ...compareSettings(left.header, right.header)],
    isComparable: levels.length === 0,
    open: (replay) => new Playback(replay, map),
    compareStates: compareWorlds,
    compareRows: compareCommands,
    onTick,
  });
}
