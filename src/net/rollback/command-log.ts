import type { CommandField } from '../game.ts';
import { type AttachedAction, InputQueue } from './input-queue.ts';
import { endFor, fillAt, firstDifference, OPEN, type SeatSpan } from './seat-spans.ts';

export interface Track {
  span: SeatSpan;
  queue: InputQueue;
}

/** The first tick that needs a command which the queue lacks. A filled tick needs none. */
export function firstIncomplete({ span, queue }: Track): number {
  return fillAt(span, queue.next)?.until ?? queue.next;
}

/** Everything known about who plays which seat and what they did: the input to every tick. */
export class CommandLog {
  tracks: Track[] = [];
  /** Nothing before this tick has changed since the session last looked. */
  changedFrom = OPEN;
  /** The tick of the last snapshot. Spans that were over by then are of no interest. */
  private resumedAt = 0;

  constructor(
    readonly fields: readonly CommandField[],
    readonly tickMs: number,
  ) {}

  /** Writes every seat's command for `tick`, real or predicted, and returns the mask of human seats. */
  read(tick: number, commands: Int32Array): number {
    let humans = 0;
    commands.fill(0);
    for (const { span, queue } of this.tracks) {
      if (tick < span.from || tick >= span.until) continue;
      humans |= 1 << span.seat;
      queue.read(tick, endFor(span, tick), commands, span.seat * this.fields.length);
    }
    return humans;
  }

  /** The first tick for which some command is still to come. */
  firstIncompleteTick(): number {
    let first = OPEN;
    for (const track of this.tracks) if (this.awaits(track)) first = Math.min(first, firstIncomplete(track));
    return first;
  }

  awaits({ span, queue }: Track): boolean {
    return queue.next < span.end && span.until > this.resumedAt;
  }

  append(queue: InputQueue, command: Int32Array, actions?: readonly AttachedAction[]): void {
    this.changedFrom = Math.min(this.changedFrom, queue.next);
    queue.push(command, actions);
  }

  find(spanId: number): Track | undefined {
    for (const track of this.tracks) if (track.span.id === spanId) return track;
    return undefined;
  }

  /** Spans that ended before `horizon` may be missing from the list. */
  setSpans(spans: readonly SeatSpan[], horizon: number): void {
    const before = this.tracks.map((track) => track.span);
    this.changedFrom = Math.min(this.changedFrom, firstDifference(before, spans, horizon));
    this.tracks = spans.map((span) => {
      const known = this.find(span.id);
      if (known?.span.from !== span.from)
        return { span, queue: new InputQueue(this.fields, span.from, [], this.tickMs) };
      known.span = span;
      return known;
    });
  }

  /** What a peer needs beside the state to go on from `tick`: the last command of each unfinished span. */
  lastCommands(tick: number): number[] {
    return this.unfinishedAt(tick).flatMap(({ span, queue }) =>
      this.fields.map((_, field) => queue.word(resumeTick(span, tick) - 1, field)),
    );
  }

  /** The other half of `lastCommands`. A queue that already reaches that far is kept. */
  resume(tick: number, lastCommands: readonly number[]): void {
    const { fields } = this;
    this.unfinishedAt(tick).forEach((track, index) => {
      const from = resumeTick(track.span, tick);
      if (track.queue.holds(from - 1)) return;
      track.queue = new InputQueue(fields, from, lastCommands.slice(index * fields.length), this.tickMs);
    });
    this.resumedAt = tick;
  }

  private unfinishedAt(tick: number): Track[] {
    return this.tracks.filter(({ span }) => span.until > tick);
  }
}

/** The tick after the newest command that a peer is sure to hold, once it has confirmed up to `tick`. */
function resumeTick(span: SeatSpan, tick: number): number {
  return Math.min(Math.max(tick, span.from), endFor(span, tick - 1));
}
