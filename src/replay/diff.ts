// Equal states that are given equal commands stay equal. So the logs are compared as they stand, and are resimulated
// only as far as a tick whose state is needed.

import { sameExtras, UnpackedExtras } from '../net/extras.ts';
import { compareData } from '../net/state/fields.ts';
import { Kinds } from '../net/state/kinds.ts';
import { differingFields, sameState, sameWords, saveState } from '../net/state/saved-state.ts';
import type { Codec, Difference } from './codec.ts';
import { type Log, type LogHeader, REPLAY_LIMITS, type Segment } from './format.ts';
import type { LogPlayback } from './playback.ts';
import { CommandReader, ExtrasReader } from './timeline.ts';

export interface ReplayDiff<Value = number | string | string[]> {
  same: boolean;
  /** The ticks that both logs hold, up to the first that differs. */
  ticksCompared: number;
  /** The first tick that differs. Null if none does, or if the logs are of different levels. */
  tick: number | null;
  /** The seed, and the rules and level or another game's setup. */
  settings: Difference<Value>[];
  /** The commands, actions and players given on `tick`. */
  commands: Difference<Value>[];
  /** The worlds at `tick`, or after it if the commands differ. */
  fields: Difference<Value>[];
  /** Set if the logs resimulate alike at `tick`, yet recorded different checksums: a peer had gone wrong. */
  checksums: { left: number; right: number; resimulated: number } | null;
}

/** Work that yields the tick that it has reached, often enough for a page to pause it. */
type Steps<Result> = Generator<number, Result>;

const TICKS_PER_STEP = 30;

/** One log's place in the comparison. Its playback lags behind until `catchUp`. */
class Side<P extends LogPlayback> {
  segment: Segment;
  private readonly commands = new CommandReader();
  private readonly extras: ExtrasReader;

  constructor(readonly playback: P) {
    this.segment = playback.segment;
    this.extras = new ExtrasReader(playback.log.header.seated);
  }

  /** Returns the first tick from this one on that the log holds. */
  moveTo(tick: number): number {
    if (tick >= this.segment.lastTick)
      this.segment = this.playback.timeline[this.playback.segmentIndexAt(tick)];
    return Math.max(tick, this.segment.firstTick);
  }

  rowAt = (tick: number) => this.commands.rowAt(this.segment, tick);
  extrasAt = (tick: number) => this.extras.at(this.segment, tick);

  unpackedExtrasAt(tick: number) {
    const { seats, classes } = this.playback.game;
    const { actions, players } = new UnpackedExtras(seats, new Kinds(classes)).of(this.extrasAt(tick));
    return { actions, players };
  }

  *catchUp(tick: number): Steps<void> {
    const { playback } = this;
    if (playback.segment !== this.segment) playback.seek(this.segment.firstTick);
    while (playback.tick < tick) {
      playback.seek(Math.min(tick, playback.tick + TICKS_PER_STEP));
      yield playback.tick;
    }
  }
}

function compareStates<Value>(
  { game: left }: LogPlayback,
  { game: right }: LogPlayback,
): Difference<Value>[] {
  if (sameState(saveState(left.simulation), saveState(right.simulation))) return [];
  return differingFields(
    left.simulation,
    right.simulation,
    REPLAY_LIMITS.snapshotFields,
  ) as Difference<Value>[];
}

/** The log as it stood before its first repair, which supersedes the very ticks that went wrong. */
function beforeRepair<Header extends LogHeader>(log: Log<Header>): Log<Header> {
  const repair = log.segments.findIndex(({ reason }) => reason === 'repair');
  return repair > 0 ? { ...log, segments: log.segments.slice(0, repair) } : log;
}

/** Finds where two logs of one match part, over the ticks that both hold. With `onTick`, all of `left` is resimulated. */
export function* diffLogs<Header extends LogHeader, Value, P extends LogPlayback>(
  codec: Codec<Header, Value>,
  left: Log<Header>,
  right: Log<Header>,
  open: (log: Log<Header>) => P,
  onTick?: (left: P) => void,
): Steps<ReplayDiff<Value>> {
  const { settings, isComparable } = codec.compareHeaders(left.header, right.header);
  const isOneMatch = settings.length === 0;
  const blank = {
    same: isOneMatch,
    ticksCompared: 0,
    tick: null,
    settings,
    commands: [],
    fields: [],
    checksums: null,
  };
  if (!isComparable) return blank;

  /** What turns each row into the other is the two values of every field that differs. */
  function compareRows(one: Int32Array, other: Int32Array) {
    const rights = codec.changesBetween(left.header, one, other);
    return Object.entries(codec.changesBetween(left.header, other, one) ?? {}).flatMap(([seat, ours]) => {
      const [field, theirs] = [`commands[${seat}]`, rights?.[seat]];
      const pair = (field: string, left: unknown, right: unknown) =>
        ({ field, left, right }) as Difference<Value>;
      if (!ours || !theirs) return pair(field, ours && '(a command)', theirs && '(a command)');
      return Object.keys(ours).map((name) => pair(`${field}.${name}`, ours[name], theirs[name]));
    });
  }

  function compareInputs(one: Side<P>, other: Side<P>, tick: number): Difference<Value>[] {
    const [ours, theirs] = [one.rowAt(tick), other.rowAt(tick)];
    const commands = sameWords(ours, theirs) ? [] : compareRows(ours, theirs);
    if (sameExtras(one.extrasAt(tick), other.extrasAt(tick))) return commands;
    const extras = compareData(one.unpackedExtrasAt(tick), other.unpackedExtrasAt(tick), Infinity);
    return [...commands, ...(extras as Difference<Value>[])];
  }

  function* walk(one: Side<P>, other: Side<P>): Steps<ReplayDiff<Value>> {
    const lastTick = Math.min(one.playback.lastTick, other.playback.lastTick);
    let ticksCompared = 0;
    for (let tick = 0; tick <= lastTick; tick++) {
      if (Math.max(one.moveTo(tick), other.moveTo(tick)) > tick) {
        tick = Math.max(one.segment.firstTick, other.segment.firstTick) - 1;
        continue;
      }
      const found = (what: Partial<ReplayDiff<Value>>) => ({
        ...blank,
        same: false,
        ticksCompared,
        tick,
        ...what,
      });

      if (!isOneMatch || tick === one.segment.firstTick || tick === other.segment.firstTick) {
        yield* one.catchUp(tick);
        yield* other.catchUp(tick);
        const fields = compareStates<Value>(one.playback, other.playback);
        if (fields.length > 0) return found({ fields });
      }

      const [ours, theirs] = [one.segment.checksums.get(tick), other.segment.checksums.get(tick)];
      if (ours !== theirs) {
        yield* one.catchUp(tick);
        // A log with no checksum on this tick is taken to have had the right one.
        const resimulated = one.playback.checksum();
        const checksums = { left: ours ?? resimulated, right: theirs ?? resimulated, resimulated };
        if (checksums.left !== checksums.right) return found({ checksums });
      }
      if (tick === lastTick) break;

      const commands = compareInputs(one, other, tick);
      if (commands.length > 0) {
        yield* one.catchUp(tick);
        other.playback.copyFrom(one.playback);
        one.playback.step();
        other.playback.step();
        const isLevel = one.playback.tick === other.playback.tick;
        return found({ commands, fields: isLevel ? compareStates(one.playback, other.playback) : [] });
      }

      ticksCompared++;
      if (onTick) {
        yield* one.catchUp(tick);
        one.playback.step();
        onTick(one.playback);
      }
      if (tick % TICKS_PER_STEP === 0) yield tick;
    }
    return { ...blank, ticksCompared };
  }

  const [earlyLeft, earlyRight] = [left, right].map(beforeRepair);
  const early = yield* walk(new Side(open(earlyLeft)), new Side(open(earlyRight)));
  const isWhole = earlyLeft === left && earlyRight === right;
  return isWhole || !early.same ? early : yield* walk(new Side(open(left)), new Side(open(right)));
}
