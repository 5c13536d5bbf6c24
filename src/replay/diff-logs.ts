import type { Log } from './format.ts';
import type { Playhead } from './playhead.ts';

export interface Difference<Value = number | string | string[]> {
  field: string;
  left: Value;
  right: Value;
}

export interface ReplayDiff<Value = number | string | string[]> {
  same: boolean;
  /** The ticks that both logs hold, up to the first that differs. */
  ticksCompared: number;
  /** The first tick that differs. Null if none does, or if the logs are of different levels. */
  tick: number | null;
  /** The seed, and the rules and level or another game's setup. */
  settings: Difference<Value>[];
  /** The commands given on `tick`. */
  commands: Difference<Value>[];
  /** The worlds at `tick`, or after it if the commands differ. */
  fields: Difference<Value>[];
  /** Set if the logs resimulate alike at `tick`, yet recorded different checksums: a peer had gone wrong. */
  checksums: { left: number; right: number; resimulated: number } | null;
}

type Finding<Value> = Partial<Pick<ReplayDiff<Value>, 'commands' | 'fields' | 'checksums'>>;

/** What comparing two logs needs to know of their game. */
export interface Comparison<Header, P extends Playhead, Value> {
  readonly settings: Difference<Value>[];
  /** False if the settings differ so much that no tick can be compared. */
  readonly isComparable: boolean;
  open(log: Log<Header>): P;
  compareStates(left: P, right: P): Difference<Value>[];
  compareRows(left: Int32Array, right: Int32Array, playheads: [left: P, right: P]): Difference<Value>[];
  onTick?(left: P): void;
}

/** Two playbacks, stepped together through the ticks that both hold. */
class Pair<Header, P extends Playhead, Value> {
  readonly left: P;
  readonly right: P;
  private readonly game: Comparison<Header, P, Value>;

  constructor(left: Log<Header>, right: Log<Header>, game: Comparison<Header, P, Value>) {
    this.left = game.open(left);
    this.right = game.open(right);
    this.game = game;
  }

  /** Brings the one that is behind up to the other. False if they share no more ticks. */
  align(): boolean {
    const { left, right } = this;
    while (left.tick !== right.tick) if (!(left.tick < right.tick ? left : right).step()) return false;
    return true;
  }

  /** Compares the worlds at this tick, then the commands that leave it. */
  compare(): Finding<Value> | undefined {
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

  private compareWorlds(): Difference<Value>[] {
    return this.game.compareStates(this.left, this.right);
  }

  /** A log with no checksum on this tick is taken to have had the right one. */
  private compareChecksums(): ReplayDiff['checksums'] {
    const recorded = [this.left, this.right].map(({ segment, tick }) => segment.checksums.get(tick));
    if (recorded[0] === recorded[1]) return null;
    const resimulated = this.left.deck.checksum();
    const [left = resimulated, right = resimulated] = recorded;
    return left === right ? null : { left, right, resimulated };
  }

  private compareCommands(): Difference<Value>[] {
    const [one, other] = [this.left.nextRow, this.right.nextRow];
    return one && other ? this.game.compareRows(one, other, [this.left, this.right]) : [];
  }
}

function* diffTimelines<Header, P extends Playhead, Value>(
  left: Log<Header>,
  right: Log<Header>,
  game: Comparison<Header, P, Value>,
): Generator<void, ReplayDiff<Value>> {
  const { settings } = game;
  const same = settings.length === 0;
  const diff: ReplayDiff<Value> = {
    same,
    ticksCompared: 0,
    tick: null,
    settings,
    commands: [],
    fields: [],
    checksums: null,
  };
  if (!game.isComparable) return diff;

  const pair = new Pair(left, right, game);
  while (pair.align()) {
    const { tick } = pair.left;
    const finding = pair.compare();
    if (finding) return { ...diff, ...finding, same: false, tick };
    if (!pair.step()) break;
    diff.ticksCompared++;
    game.onTick?.(pair.left);
    yield;
  }
  return diff;
}

/** The log as it stood before its first repair, which supersedes the very ticks that went wrong. */
function beforeRepair<Header>(replay: Log<Header>): Log<Header> {
  const repair = replay.segments.findIndex(({ reason }) => reason === 'repair');
  return repair > 0 ? { ...replay, segments: replay.segments.slice(0, repair) } : replay;
}

/** Finds where two logs of one match part, over the ticks that both hold. It yields after each tick. */
export function* diffLogs<Header, P extends Playhead, Value>(
  left: Log<Header>,
  right: Log<Header>,
  game: Comparison<Header, P, Value>,
): Generator<void, ReplayDiff<Value>> {
  const [earlyLeft, earlyRight] = [left, right].map(beforeRepair);
  const early = yield* diffTimelines(earlyLeft, earlyRight, game);
  const isWhole = earlyLeft === left && earlyRight === right;
  return isWhole || !early.same ? early : yield* diffTimelines(left, right, game);
}
