// The traffic of one trial. The same function drives the lab's channels and, sent into a page, Chromium's.

import type { Endpoint } from '../../src/lab/sctp/endpoint.ts';
import type { ShapedLink } from '../../tests/support/shaper.ts';

export interface Trial {
  readonly name: string;
  /** The first end's. */
  readonly link: ShapedLink;
  /** Lossy messages, each way. */
  readonly perSecond: number;
  readonly messageBytes: number;
  readonly maxBacklogBytes: number;
  /** The link is cut for this long, again and again. */
  readonly cutMs?: number;
  /** The first end also sends on the reliable channel, as fast as it takes data. */
  readonly transfers?: boolean;
}

export interface Log {
  readonly startMs: number;
  readonly endMs: number;
  /** Lossy messages that were due, whether or not the backlog let them go. */
  offered: number;
  /** For each end, when each of its lossy messages was sent and when it arrived, in order of arrival. */
  readonly arrivals: [number, number][][];
  transferredBytes: number;
}

export interface Outcome extends Log {
  readonly cutEndsMs: number[];
  /** What the first end sent, with all headers. */
  readonly wire: { bytes: number; packets: number };
}

export type End = Pick<Endpoint, 'bufferedBytes' | 'lossyBufferedBytes' | 'sendLossy' | 'sendReliable'>;

export interface Clock {
  readonly nowMs: number;
  after(delayMs: number, action: () => void): void;
}

/** The time from the end of one cut to the start of the next, which is enough to recover fully. */
export const BETWEEN_CUTS_MS = 8000;
/** How long the last messages are given to arrive. */
export const DRAIN_MS = 2000;

/** Fills the log as time passes. It may use nothing outside itself. */
export function drive(ends: End[], clock: Clock, trial: Trial, durationMs: number): Log {
  const transferChunkBytes = 16_000;
  const startMs = clock.nowMs;
  const log: Log = {
    startMs,
    endMs: startMs + durationMs,
    offered: 0,
    arrivals: [[], []],
    transferredBytes: 0,
  };
  const periodMs = 1000 / trial.perSecond;
  ends.forEach((end, index) => {
    let dueMs = startMs + index * 0.37 * periodMs;
    const send = () => {
      const sentMs = clock.nowMs;
      if (sentMs >= log.endMs) return;
      log.offered++;
      if (end.lossyBufferedBytes <= trial.maxBacklogBytes)
        end.sendLossy(trial.messageBytes, () => log.arrivals[index].push([sentMs, clock.nowMs]));
      while (trial.transfers && index === 0 && end.bufferedBytes < 4 * transferChunkBytes) {
        end.sendReliable(transferChunkBytes, () => {
          if (clock.nowMs <= log.endMs) log.transferredBytes += transferChunkBytes;
        });
      }
      // A busy page catches up, so that both offer the same traffic.
      dueMs += periodMs;
      clock.after(dueMs - sentMs, send);
    };
    clock.after(dueMs - startMs, send);
  });
  return log;
}
