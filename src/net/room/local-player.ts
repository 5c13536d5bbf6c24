import { Throttle } from '../rate-limit.ts';
import type { CommandLog, Track } from '../rollback/command-log.ts';
import { adaptInputDelay, MAX_INPUT_DELAY } from '../rollback/input-delay.ts';
import type { CommandStream } from '../rollback/stream.ts';
import { OPEN } from '../rollback/turns.ts';

/** A delay that keeps changing feels worse than one that is a tick off. */
const ADAPT_INTERVAL_MS = 500;
/** More turns than any charter still in circulation could list for us. */
const REMEMBERED_TURNS = 64;

/** Reads this peer's own commands into the stream of its turn. */
export class LocalPlayer {
  delaySetting: number | 'auto' = 'auto';
  private autoDelay = 0;
  private readonly adaptThrottle = new Throttle();
  private readonly readCommand: (command: Int32Array, tick: number) => void;
  private command = new Int32Array();
  private turnId = -1;
  private stream: CommandStream | undefined;
  private played: string[] = [];
  /** A new coordinator may reopen a turn that the last one ended. Its stream can then go on. */
  private readonly written = new WeakSet<CommandStream>();

  constructor(readCommand: (command: Int32Array, tick: number) => void) {
    this.readCommand = readCommand;
  }

  get delay(): number {
    if (this.delaySetting === 'auto') return this.autoDelay;
    return Math.min(MAX_INPUT_DELAY, Math.max(0, Math.round(this.delaySetting) || 0));
  }

  adaptDelay(nowMs: number, roundTripMs: number): void {
    if (this.adaptThrottle.allows(nowMs, ADAPT_INTERVAL_MS))
      this.autoDelay = adaptInputDelay(this.autoDelay, roundTripMs);
  }

  /** Takes up the open turn on our seat. It is never begun twice: others may hold the first commands. */
  claimTurn(log: CommandLog, seat: number | null): void {
    const track = log.tracks.find(({ turn }) => turn.seat === seat && turn.end === OPEN);
    if (!track || track.stream === this.stream) return;
    const key = `${track.turn.id} from ${track.turn.from}`;
    if (this.played.includes(key) && !this.written.has(track.stream)) return;
    this.played = [key, ...this.played].slice(0, REMEMBERED_TURNS);
    this.written.add(track.stream);
    this.turnId = track.turn.id;
    this.stream = track.stream;
    this.command = new Int32Array(log.fields.length);
  }

  trackIn(log: CommandLog): Track | undefined {
    const track = log.find(this.turnId);
    return track?.stream === this.stream ? track : undefined;
  }

  /** Reads every command before `end` that has not been read. A longer delay reads two; a shorter, none. */
  readUntil(log: CommandLog, end: number): void {
    const track = this.trackIn(log);
    while (track && track.stream.next < Math.min(end, track.turn.end)) {
      this.command.fill(0);
      this.readCommand(this.command, track.stream.next);
      log.append(track.stream, this.command);
    }
  }
}
