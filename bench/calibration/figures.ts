import { percentileOf } from '../timing.ts';
import type { Outcome } from './traffic.ts';

const SILENCES_MS = [1000, 3000, 5000];
const SAMPLE_MS = 10;

/** The gaps between arrivals, those at the start and the end included. */
function silencesMs(arrivals: [number, number][], { startMs, endMs }: Outcome): number[] {
  const times = [startMs, ...arrivals.map(([, atMs]) => atMs).filter((atMs) => atMs < endMs), endMs];
  return times.slice(1).map((atMs, index) => atMs - times[index]);
}

/** At each moment, the age of the newest message that has arrived. That is how far a game would be behind. */
function stalenessMs(arrivals: [number, number][], { startMs, endMs }: Outcome): number[] {
  const samples = [];
  for (let nowMs = startMs, newestMs = startMs, next = 0; nowMs < endMs; nowMs += SAMPLE_MS) {
    while (arrivals[next]?.[1] <= nowMs) newestMs = Math.max(newestMs, arrivals[next++][0]);
    samples.push(nowMs - newestMs);
  }
  return samples;
}

/** From the end of each cut until a message that was sent after it has arrived. */
function recoveriesMs(arrivals: [number, number][], { cutEndsMs }: Outcome): number[] {
  return cutEndsMs.map((endMs) => (arrivals.find(([sentMs]) => sentMs >= endMs)?.[1] ?? Infinity) - endMs);
}

/** `ends` says whose lossy messages count. */
export function figuresOf(outcomes: Outcome[], ends: number[]) {
  const each = (measure: (arrivals: [number, number][], outcome: Outcome) => number[]) =>
    outcomes.flatMap((outcome) => ends.flatMap((end) => measure(outcome.arrivals[end], outcome)));
  const sum = (measure: (outcome: Outcome) => number) =>
    outcomes.reduce((total, it) => total + measure(it), 0);
  const seconds = sum(({ startMs, endMs }) => (endMs - startMs) / 1000);
  const ages = each((arrivals) => arrivals.map(([sentMs, atMs]) => atMs - sentMs));
  const staleness = each(stalenessMs);
  const silences = each(silencesMs);
  return {
    arrivedShare: ages.length / sum(({ offered }) => (offered * ends.length) / 2),
    medianAgeMs: percentileOf(ages, 0.5),
    p95AgeMs: percentileOf(ages, 0.95),
    staleShare: staleness.filter((ageMs) => ageMs > 1000).length / staleness.length,
    silencesPerMinute: SILENCES_MS.map(
      (limitMs) => silences.filter((gapMs) => gapMs > limitMs).length / ((ends.length * seconds) / 60),
    ),
    longestSilenceMs: percentileOf(silences, 1),
    recoveryMs: percentileOf(each(recoveriesMs), 0.5),
    transferBytesPerSecond: sum(({ transferredBytes }) => transferredBytes) / seconds,
    wireBytesPerSecond: sum(({ wire }) => wire.bytes) / seconds,
    wirePacketsPerSecond: sum(({ wire }) => wire.packets) / seconds,
  };
}
