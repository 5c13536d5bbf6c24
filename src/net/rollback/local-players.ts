import { fitCommand } from '../command-fields.ts';
import { Throttle } from '../rate-limit.ts';
import type { CommandLog, Track } from './command-log.ts';
import { adaptInputDelay, MAX_INPUT_DELAY } from './input-delay.ts';
import type { AttachedAction, InputQueue } from './input-queue.ts';
import { OPEN } from './seat-spans.ts';

/** A delay that keeps changing feels worse than one that is a tick off. */
const ADAPT_INTERVAL_MS = 500;
/** More spans than any room state still in circulation could list for us. */
const REMEMBERED_SPANS = 256;

type ReadCommand = (command: Int32Array, tick: number, local: number) => void;

interface ActionSource {
  take(local: number, track: Track): readonly AttachedAction[] | undefined;
}

/** Reads the commands of this peer's own players into the queues of their spans. */
export class LocalPlayers {
  delaySetting: number | 'auto' = 'auto';
  /** Of the match that is being played. */
  actions: ActionSource | undefined;
  /** Commands leave on each tick that is a multiple of this. */
  roundTicks = 1;
  private autoDelay = 0;
  private readonly adaptThrottle = new Throttle();
  private command = new Int32Array();
  /** By local player. */
  private readonly claims: ({ readonly spanId: number; readonly queue: InputQueue } | undefined)[] = [];
  private played: string[] = [];
  /** A new leader may reopen a span that the last one ended. Its queue can then go on. */
  private readonly written = new WeakSet<InputQueue>();

  constructor(private readonly readCommand: ReadCommand) {}

  get delay(): number {
    if (this.delaySetting === 'auto') return this.autoDelay;
    return Math.min(MAX_INPUT_DELAY, Math.max(0, Math.round(this.delaySetting) || 0));
  }

  /**
   * Where the commands must end, before the session gets to this tick. A command that waited for the next round would
   * deepen everyone's rollbacks by that wait, so an automatic delay reads a round's commands as the round leaves.
   */
  readAhead(tick: number): number {
    const { delay, roundTicks } = this;
    const isReadEarly = this.delaySetting === 'auto' && delay > 0;
    return tick + Math.min(MAX_INPUT_DELAY, delay + (isReadEarly ? roundTicks - 1 - (tick % roundTicks) : 0));
  }

  adaptDelay(nowMs: number, roundTripsMs: readonly number[], tickMs: number): void {
    if (this.adaptThrottle.allows(nowMs, ADAPT_INTERVAL_MS))
      this.autoDelay = adaptInputDelay(this.autoDelay, roundTripsMs, tickMs);
  }

  /** `seats` is by local player. */
  claimSpans(log: CommandLog, seats: readonly (number | null)[]): void {
    for (const [local, seat] of seats.entries()) this.claimSpan(log, local, seat);
  }

  owns(track: Track): boolean {
    for (const claim of this.claims) if (claim?.queue === track.queue) return true;
    return false;
  }

  trackIn(log: CommandLog, local: number): Track | undefined {
    const claim = this.claims[local];
    const track = claim && log.find(claim.spanId);
    return track?.queue === claim?.queue ? track : undefined;
  }

  /**
   * Reads every command before `end` that has not been read. When the delay grows that is two, and when it
   * shrinks, none.
   */
  readUntil(log: CommandLog, end: number): void {
    for (let local = 0; local < this.claims.length; local++) {
      const track = this.trackIn(log, local);
      while (track && track.queue.next < Math.min(end, track.span.end)) {
        this.command.fill(0);
        this.readCommand(this.command, track.queue.next, local);
        fitCommand(log.fields, this.command);
        log.append(track.queue, this.command, this.actions?.take(local, track));
      }
    }
  }

  /**
   * Takes up the open span on a seat. Once its queue is lost it is not begun again, as others may hold its
   * first commands.
   */
  private claimSpan(log: CommandLog, local: number, seat: number | null): void {
    const track = log.tracks.find(({ span }) => span.seat === seat && span.end === OPEN);
    if (!track || this.owns(track)) return;
    const key = `${track.span.id} from ${track.span.from}`;
    if (this.played.includes(key) && !this.written.has(track.queue)) return;
    this.played = [key, ...this.played].slice(0, REMEMBERED_SPANS);
    this.written.add(track.queue);
    this.claims[local] = { spanId: track.span.id, queue: track.queue };
    this.command = new Int32Array(log.fields.length);
  }
}
