import { Throttle } from '../rate-limit.ts';
import type { CommandLog, Track } from './command-log.ts';
import { adaptInputDelay, MAX_INPUT_DELAY } from './input-delay.ts';
import type { InputQueue } from './input-queue.ts';
import { OPEN } from './seat-spans.ts';

/** A delay that keeps changing feels worse than one that is a tick off. */
const ADAPT_INTERVAL_MS = 500;
/** More spans than any room state still in circulation could list for us. */
const REMEMBERED_SPANS = 64;

/** Reads this peer's own commands into the queue of its span. */
export class LocalPlayer {
  delaySetting: number | 'auto' = 'auto';
  private autoDelay = 0;
  private readonly adaptThrottle = new Throttle();
  private readonly readCommand: (command: Int32Array, tick: number) => void;
  private command = new Int32Array();
  private spanId = -1;
  private queue: InputQueue | undefined;
  private played: string[] = [];
  /** A new coordinator may reopen a span that the last one ended. Its queue can then go on. */
  private readonly written = new WeakSet<InputQueue>();

  constructor(readCommand: (command: Int32Array, tick: number) => void) {
    this.readCommand = readCommand;
  }

  get delay(): number {
    if (this.delaySetting === 'auto') return this.autoDelay;
    return Math.min(MAX_INPUT_DELAY, Math.max(0, Math.round(this.delaySetting) || 0));
  }

  adaptDelay(nowMs: number, roundTripsMs: readonly number[], tickMs: number): void {
    if (this.adaptThrottle.allows(nowMs, ADAPT_INTERVAL_MS))
      this.autoDelay = adaptInputDelay(this.autoDelay, roundTripsMs, tickMs);
  }

  /**
   * Takes up the open span on our seat. Once its queue is lost it is not begun again, as others may hold its
   * first commands.
   */
  claimSpan(log: CommandLog, seat: number | null): void {
    const track = log.tracks.find(({ span }) => span.seat === seat && span.end === OPEN);
    if (!track || track.queue === this.queue) return;
    const key = `${track.span.id} from ${track.span.from}`;
    if (this.played.includes(key) && !this.written.has(track.queue)) return;
    this.played = [key, ...this.played].slice(0, REMEMBERED_SPANS);
    this.written.add(track.queue);
    this.spanId = track.span.id;
    this.queue = track.queue;
    this.command = new Int32Array(log.fields.length);
  }

  owns(track: Track): boolean {
    return track.queue === this.queue;
  }

  trackIn(log: CommandLog): Track | undefined {
    const track = log.find(this.spanId);
    return track?.queue === this.queue ? track : undefined;
  }

  /**
   * Reads every command before `end` that has not been read. When the delay grows that is two, and when it
   * shrinks, none.
   */
  readUntil(log: CommandLog, end: number): void {
    const track = this.trackIn(log);
    while (track && track.queue.next < Math.min(end, track.span.end)) {
      this.command.fill(0);
      this.readCommand(this.command, track.queue.next);
      log.append(track.queue, this.command);
    }
  }
}
