import type { LogPlayback } from './playback.ts';
import { countRepairs } from './timeline.ts';

export interface Verdict {
  /** Every checksum held, the file is whole, and the match needed no repair. */
  ok: boolean;
  /** The tick that the replay ends on. */
  ticks: number;
  /** Above zero for a peer that joined late. */
  firstTick: number;
  /** The resimulated world's, at `ticks`. */
  checksum: number;
  checksumsCompared: number;
  repairs: number;
  /** The last tick whose checksum held, before any that did not. */
  lastGoodTick: number | null;
  firstMismatchTick: number | null;
  cut: boolean;
}

/** Compares a new playback's worlds with the recorded checksums, as its owner steps it. */
export class Verifier {
  private checksumsCompared = 0;
  private lastGoodTick: number | null = null;
  private firstMismatchTick: number | null = null;

  constructor(private readonly playback: LogPlayback) {
    playback.onWorld = () => this.compare();
    this.compare();
  }

  /** As far as the playback has come. */
  get verdict(): Verdict {
    const { log: replay, tick, firstTick } = this.playback;
    const { checksumsCompared, lastGoodTick, firstMismatchTick } = this;
    const repairs = countRepairs(replay);
    return {
      ok: firstMismatchTick === null && repairs === 0 && !replay.cut,
      ticks: tick,
      firstTick,
      checksum: this.playback.checksum(),
      checksumsCompared,
      repairs,
      lastGoodTick,
      firstMismatchTick,
      cut: replay.cut,
    };
  }

  private compare(): void {
    const { segment, tick } = this.playback;
    const recorded = segment.checksums.get(tick);
    if (recorded === undefined) return;
    this.checksumsCompared++;
    if (this.firstMismatchTick !== null) return;
    if (recorded === this.playback.checksum()) this.lastGoodTick = tick;
    else this.firstMismatchTick = tick;
  }
}

/** Resimulates a new playback to its end. */
export function verifyPlayback<P extends LogPlayback>(playback: P, onTick?: (playback: P) => void): Verdict {
  const verifier = new Verifier(playback);
  while (playback.step()) onTick?.(playback);
  return verifier.verdict;
}
