// An action is attached to one of its player's commands, and runs with it. If that command is filled over, it runs
// just after the fill. If the span ends first, the receipts say what has run, and the rest go into the next span.

import { NO_ACTIONS } from '../extras.ts';
import type { AnySimulation } from '../game.ts';
import type { Track } from './command-log.ts';
import { type AttachedAction, bytesOfAction, type InputQueue, MAX_ACTION_BYTES } from './input-queue.ts';
import type { RollbackSession } from './session.ts';

/** Asked for, and not yet confirmed. As many again are remembered, in case a merge gives their ticks up. */
const MAX_WAITING_ACTIONS = 1024;
/** Beyond this, actions wait their turn, so that they do not hold up the commands that carry them. */
const BYTES_PER_MS = 4;
const BURST_BYTES = 4096;

interface Entry extends Omit<AttachedAction, 'tick'> {
  resolve(tick: number): void;
  reject(error: Error): void;
}

/** The actions that one player has asked for from one seat. Each has a serial number, which counts from 0. */
export class Outbox {
  private readonly entries: Entry[] = [];
  /** Serial numbers: of the first entry, of the first with no answer, and of the next to be attached. */
  private oldest = 0;
  private answered = 0;
  private next = 0;
  private queue: InputQueue | undefined;
  /** For each queue, the serial number after the last that it holds. */
  private readonly ends = new WeakMap<InputQueue, number>();
  private firstTick = Infinity;
  private creditBytes = BURST_BYTES;

  constructor(
    private readonly session: RollbackSession<AnySimulation>,
    readonly seat: number,
    /** It is random, so that a receipt for a page that had the seat before is not taken for ours. */
    private readonly firstId: number,
  ) {}

  get nextId(): number {
    return (this.firstId + this.count) | 0;
  }

  /** Whether an action that has been attached may yet run. */
  get isInFlight(): boolean {
    const { log, confirmedTick } = this.session;
    return log.tracks.some(({ span, queue }) => queue === this.queue && span.until > confirmedTick);
  }

  /** The seat has been another's, and their receipts have taken the place of ours. */
  get isDisplaced(): boolean {
    const last = this.session.receipts.of(this.seat).at(-1);
    return last !== undefined && last.tick >= this.firstTick && this.countRun() === 0;
  }

  add(index: number, payload: Uint8Array): Promise<number> {
    if (this.count - this.answered >= MAX_WAITING_ACTIONS)
      throw new RangeError(`At most ${MAX_WAITING_ACTIONS} of a player's actions can wait to be confirmed.`);
    return new Promise((resolve, reject) =>
      this.entries.push({ id: this.nextId, index, payload, resolve, reject }),
    );
  }

  /** The actions to attach to a track's next command. */
  take({ span, queue }: Track): readonly AttachedAction[] {
    this.creditBytes = Math.min(BURST_BYTES, this.creditBytes + BYTES_PER_MS * this.session.game.tickMs);
    if (this.queue && this.queue !== queue) {
      // What became of the earlier spans is known once their ticks are confirmed.
      if (this.session.confirmedTick < span.from) return NO_ACTIONS;
      this.next = Math.max(this.countRun(), this.ends.get(queue) ?? 0, this.oldest);
    }
    this.queue = queue;
    this.firstTick = Math.min(this.firstTick, span.from);
    const actions = [];
    for (let room = MAX_ACTION_BYTES; this.next < this.count; this.next++) {
      const { id, index, payload } = this.entries[this.next - this.oldest];
      const bytes = bytesOfAction({ payload });
      if (bytes > Math.min(room, this.creditBytes)) break;
      room -= bytes;
      this.creditBytes -= bytes;
      actions.push({ tick: queue.next, id, index, payload });
    }
    if (actions.length > 0) this.ends.set(queue, this.next);
    return actions;
  }

  /** Answers those that have run. */
  settle(): void {
    if (this.answered === this.count) return;
    for (const { id, tick } of this.session.receipts.of(this.seat))
      while (this.answered < this.countUpTo(id)) this.entries[this.answered++ - this.oldest].resolve(tick);
    const forgotten = Math.min(this.next, this.answered - MAX_WAITING_ACTIONS) - this.oldest;
    this.oldest += this.entries.splice(0, forgotten).length;
  }

  abandon(reason: string): void {
    this.settle();
    for (const { reject } of this.entries.slice(this.answered - this.oldest)) reject(new Error(reason));
  }

  private get count(): number {
    return this.oldest + this.entries.length;
  }

  /** On the history that we now hold. */
  private countRun(): number {
    const last = this.session.receipts.of(this.seat).findLast(({ id }) => this.countUpTo(id) > 0);
    return last ? this.countUpTo(last.id) : 0;
  }

  /** How many of ours there are up to and including this one, or 0 if it is not ours. */
  private countUpTo(id: number): number {
    const serial = (id - this.firstId) >>> 0;
    return serial < this.count ? serial + 1 : 0;
  }
}
