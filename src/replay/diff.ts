import { compareRows } from './compare-rows.ts';
import type { Replay, ReplayHeader } from './format.ts';
import { Playback } from './playback.ts';
import { CommandReader } from './timeline.ts';
import type { VerifyOptions } from './verify.ts';

export interface Difference {
  field: string;
  left: number | string | string[];
  right: number | string | string[];
}

export interface ReplayDiff {
  same: boolean;
  /** The ticks that both logs hold, up to the first that differs. */
  ticksCompared: number;
  /** The first tick that differs. Null if none does, or if the logs are of different levels. */
  tick: number | null;
  /** The seed, rules and level. */
  settings: Difference[];
  /** The commands given on `tick`. */
  commands: Difference[];
  /** The worlds at `tick`, or after it if the commands differ. */
  fields: Difference[];
  /** Set if the logs resimulate alike at `tick`, yet recorded different checksums: a peer had gone wrong. */
  checksums: { left: number; right: number; resimulated: number } | null;
}

type Finding = Partial<Pick<ReplayDiff, 'commands' | 'fields' | 'checksums'>>;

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

/** Two playbacks, stepped together through the ticks that both hold. */
class Pair {
  readonly left: Playback;
  readonly right: Playback;
  private readonly readers = [new CommandReader(), new CommandReader()];

  constructor(left: Playback, right: Playback) {
    this.left = left;
    this.right = right;
  }

  /** Brings the one that is behind up to the other. False if they share no more ticks. */
  align(): boolean {
    const { left, right } = this;
    while (left.tick !== right.tick) if (!(left.tick < right.tick ? left : right).step()) return false;
    return true;
  }

  /** Compares the worlds at this tick, then the commands that leave it. */
  compare(): Finding | undefined {
    const fields = this.compareWorlds();
    if (fields.length > 0) return { fields };
    const checksums = this.compareChecksums();
    if (checksums) return { checksums };
    const commands = this.compareCommands();
    if (commands.length === 0) return undefined;
    this.step();
    return { commands, fields: this.left.tick === this.right.tick ? this.compareWorlds() : [] };
  }

  step(): boolean {
    return this.left.step() && this.right.step();
  }

  private compareWorlds(): Difference[] {
    const { layout, words } = this.left.world;
    const others = this.right.world.words;
    return words.every((word, at) => word === others[at]) ? [] : layout.differences(words, others);
  }

  /** A log with no checksum on this tick is taken to have had the right one. */
  private compareChecksums(): ReplayDiff['checksums'] {
    const recorded = [this.left, this.right].map(({ segment, tick }) => segment.checksums.get(tick));
    if (recorded[0] === recorded[1]) return null;
    const resimulated = this.left.world.checksum();
    const [left = resimulated, right = resimulated] = recorded;
    return left === right ? null : { left, right, resimulated };
  }

  private compareCommands(): Difference[] {
    const sides = [this.left, this.right];
    if (sides.some(({ tick, segment }) => tick === segment.lastTick)) return [];
    const [one, other] = sides.map(({ segment, tick }, side) => this.readers[side].rowAt(segment, tick));
    const found: Difference[] = [];
    compareRows(one, other, (seat, name, left, right) =>
      found.push({ field: `commands[${seat}].${name}`, left, right }),
    );
    return found;
  }
}

function diffTimelines(left: Replay, right: Replay, { map, onTick }: VerifyOptions): ReplayDiff {
  const levels = compareLevels(left.header, right.header);
  const settings = [...levels, ...compareSettings(left.header, right.header)];
  const same = settings.length === 0;
  const diff: ReplayDiff = {
    same,
    ticksCompared: 0,
    tick: null,
    settings,
    commands: [],
    fields: [],
    checksums: null,
  };
  if (levels.length > 0) return diff;

  const pair = new Pair(new Playback(left, map), new Playback(right, map));
  while (pair.align()) {
    const { tick } = pair.left;
    const finding = pair.compare();
    if (finding) return { ...diff, ...finding, same: false, tick };
    if (!pair.step()) break;
    diff.ticksCompared++;
    onTick?.(pair.left);
  }
  return diff;
}

/** The log as it stood before its first repair, which supersedes the very ticks that went wrong. */
function beforeRepair(replay: Replay): Replay {
  const repair = replay.segments.findIndex(({ reason }) => reason === 'repair');
  return repair > 0 ? { ...replay, segments: replay.segments.slice(0, repair) } : replay;
}

/** Finds where two logs of one match part, over the ticks that both hold. */
export function diffReplays(left: Replay, right: Replay, options: VerifyOptions = {}): ReplayDiff {
  const [earlyLeft, earlyRight] = [left, right].map(beforeRepair);
  const early = diffTimelines(earlyLeft, earlyRight, options);
  const isWhole = earlyLeft === left && earlyRight === right;
  return isWhole || !early.same ? early : diffTimelines(left, right, options);
}
