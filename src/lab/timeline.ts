import type { AnySimulation } from '../net/game.ts';
import type { Page } from './page.ts';
import type { VirtualClock } from './virtual-clock.ts';

const MIN_BIN_MS = 100;
/** For the time of play. Gathering and healing add some more. */
const BINS = 600;

/** What one machine did in one slice of time. */
export interface Bin {
  /** The deepest rollback, in ticks. */
  depth: number;
  /** Whether a tick was confirmed without its player's own command. */
  isLate: boolean;
  isInMatch: boolean;
  isCoordinator: boolean;
  sentBytesPerSecond: number;
}

export interface Mark {
  readonly atMs: number;
  readonly durationMs: number;
  readonly text: string;
}

export interface Lane {
  readonly name: string;
  /** It has holes from before the machine came, and while it was gone. */
  readonly bins: (Bin | undefined)[];
  readonly events: Mark[];
}

/** One run as it went, in plain data. */
export interface RunTimeline {
  readonly binMs: number;
  readonly endMs: number;
  /** By machine. */
  readonly lanes: readonly Lane[];
  readonly faults: readonly Mark[];
}

export class TimelineRecorder<S extends AnySimulation> {
  private readonly binMs: number;
  private readonly lanes: Lane[] = [];

  constructor(
    private readonly clock: VirtualClock,
    durationMs: number,
  ) {
    this.binMs = Math.max(MIN_BIN_MS, durationMs / BINS);
  }

  watch(page: Page<S>): void {
    const { room, machine, name } = page;
    this.lanes[machine] ??= { name, bins: [], events: [] };
    const note = (text: string) =>
      this.lanes[machine].events.push({ atMs: this.clock.nowMs, durationMs: 0, text });
    room.on('snapshot', (_simulation, tick, reason) =>
      note(`takes a snapshot at tick ${tick}, for a ${reason}`),
    );
    room.on('desync', ({ tick }) => note(`reports a desync at tick ${tick}`));
    const sample = () => {
      if (!page.isAlive) return;
      const bin = this.binOf(machine);
      bin.isInMatch = page.isRunning && room.match !== null;
      bin.isCoordinator = room.roster.isCoordinator;
      if (page.isRunning)
        bin.sentBytesPerSecond = room.stats().links.reduce((sum, link) => sum + link.sentBytesPerSecond, 0);
      this.clock.at((Math.floor(this.clock.nowMs / this.binMs) + 1.5) * this.binMs, sample);
    };
    sample();
  }

  noteRollback(machine: number, depth: number): void {
    const bin = this.binOf(machine);
    bin.depth = Math.max(bin.depth, depth);
  }

  noteLate(machine: number): void {
    this.binOf(machine).isLate = true;
  }

  finish(faults: readonly Mark[]): RunTimeline {
    return { binMs: this.binMs, endMs: this.clock.nowMs, lanes: this.lanes, faults };
  }

  private binOf(machine: number): Bin {
    const { bins } = this.lanes[machine];
    const index = Math.floor(this.clock.nowMs / this.binMs);
    bins[index] ??= {
      depth: 0,
      isLate: false,
      isInMatch: false,
      isCoordinator: false,
      sentBytesPerSecond: 0,
    };
    return bins[index];
  }
}
