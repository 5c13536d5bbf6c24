import type { Simulation } from '../game.ts';
import { mark } from '../marks.ts';
import { AWAY_MS } from '../membership/roster.ts';
import type { VirtualNetwork } from './network.ts';
import type { Page } from './page.ts';

export const SAMPLE_MS = 100;
/** A shorter separation excuses nothing. */
const GAP_MS = 400;
/** A room rides out gaps until they add up to an outage. Queues and SCTP's back-off stretch it to a timeout. */
const OUTAGE_MS = 3500;
/** Time together makes up for this share of the time apart. */
const RECOVERY_RATE = 0.25;
/** Timeouts, a takeover and a merge follow a fault, one after another. */
const AFTERMATH_MS = 10_000;

/** When a pair of pages, or any pair in the room, last had each kind of trouble. */
class Trouble {
  gapAtMs = -Infinity;
  outageAtMs = -Infinity;
}

class Pair extends Trouble {
  apartSinceMs = Infinity;
  darkMs = 0;
  /** Whether or not there is a way round. */
  linkDownSinceMs = Infinity;
}

/** Watches the network itself for pages with no way to each other, directly or through one more. */
export class Separations<S extends Simulation> {
  private readonly network: VirtualNetwork;
  private readonly pairs = new Map<Page<S>, Map<Page<S>, Pair>>();
  private readonly anyPair = new Trouble();
  /** When each page was last in an outage. It may have been evicted, and then it passes nothing on. */
  private readonly outages = new Map<Page<S>, number>();
  private readonly gaps = new Map<Page<S>, number>();
  /** When each page last had a link that had been down for as long as an outage. */
  private readonly brokenLinks = new Map<Page<S>, number>();
  private readonly aliveAtMs = new Map<Page<S>, number>();
  private healedAtMs = -Infinity;

  constructor(network: VirtualNetwork) {
    this.network = network;
  }

  sample(pages: readonly Page<S>[]): void {
    const { nowMs } = this.network.clock;
    const living = pages.filter((page) => page.isAlive && page.transport.linkedAtMs < Infinity);
    const reach = living.map((page) => this.neighbours(page));
    let goBetweens = 0;
    for (const page of living) {
      this.aliveAtMs.set(page, nowMs);
      if (!this.isRecent(this.outages.get(page))) goBetweens |= 1 << page.machine;
    }
    for (let a = 0; a < living.length; a++) {
      for (let b = 0; b < a; b++) {
        const ways = reach[a] & reach[b];
        const ends = (1 << living[a].machine) | (1 << living[b].machine);
        const isApart = (ways & (ends | goBetweens)) === 0;
        if (isApart && ways !== 0) mark('goBetweenDistrusted');
        this.record(living[b], living[a], isApart);
        this.recordLink(living[b], living[a], (ways & ends) === 0);
      }
    }
  }

  /** Whether `a` had cause to give `b` up. One that takes over leaves behind all who stay with the coordinator. */
  excusesEviction(a: Page<S>, b: Page<S>, isTakeover: boolean): boolean {
    const { outageAtMs, gapAtMs: pairGapAtMs } = this.pair(a, b);
    const gapAtMs = isTakeover ? this.gaps.get(a) : pairGapAtMs;
    // A room whose prediction window is filling has less patience, and merging parts lose members to each other.
    const isHurried = this.isRecent(this.anyPair.outageAtMs) || this.lostCoordinator();
    return (
      this.isRecent(outageAtMs) || (isHurried && this.isRecent(gapAtMs)) || this.isRecent(this.healedAtMs)
    );
  }

  /** Whether the room had cause to split. Crashes alone are none, and nor are gaps. */
  excusesSplit(): boolean {
    const { gapAtMs, outageAtMs } = this.anyPair;
    return this.isRecent(outageAtMs) || (this.lostCoordinator() && this.isRecent(gapAtMs));
  }

  /** A crash is noticed only after a silence, and its aftermath begins then. */
  lostCoordinator(): boolean {
    const lost = [...this.aliveAtMs].filter(([page]) => page.room.isCoordinator && !page.isAlive);
    const diedAtMs = Math.max(...lost.map(([, atMs]) => atMs));
    if (this.isRecent(diedAtMs)) return true;
    if (!this.isRecent(diedAtMs + AWAY_MS)) return false;
    mark('crashNoticedLate');
    return true;
  }

  /** It may have died with a snapshot owed, which its successor waits seconds for. */
  lostCoordinatorAfterGap(): boolean {
    const isLost = ([page, diedAtMs]: [Page<S>, number]) =>
      page.room.isCoordinator && this.diedRecently(page) && diedAtMs - this.anyPair.gapAtMs < AFTERMATH_MS;
    return [...this.aliveAtMs].some(isLost);
  }

  hadBrokenLink(page: Page<S>): boolean {
    return this.isRecent(this.brokenLinks.get(page));
  }

  diedRecently(page: Page<S>): boolean {
    return !page.isAlive && this.isRecent(this.aliveAtMs.get(page));
  }

  isRecent(atMs = -Infinity): boolean {
    return this.network.clock.nowMs - atMs < AFTERMATH_MS;
  }

  private record(a: Page<S>, b: Page<S>, isApart: boolean): void {
    const { nowMs } = this.network.clock;
    const pair = this.pair(a, b);
    if (!isApart) {
      if (pair.outageAtMs >= pair.apartSinceMs) this.healedAtMs = nowMs;
      pair.apartSinceMs = Infinity;
      pair.darkMs = Math.max(0, pair.darkMs - RECOVERY_RATE * SAMPLE_MS);
      return;
    }
    pair.apartSinceMs = Math.min(pair.apartSinceMs, nowMs);
    pair.darkMs = Math.min(OUTAGE_MS, pair.darkMs + SAMPLE_MS);
    if (nowMs - pair.apartSinceMs >= GAP_MS) {
      pair.gapAtMs = this.anyPair.gapAtMs = nowMs;
      this.gaps.set(a, nowMs).set(b, nowMs);
    }
    if (pair.darkMs < OUTAGE_MS) return;
    pair.outageAtMs = this.anyPair.outageAtMs = nowMs;
    this.outages.set(a, nowMs).set(b, nowMs);
  }

  private recordLink(a: Page<S>, b: Page<S>, isDown: boolean): void {
    const { nowMs } = this.network.clock;
    const pair = this.pair(a, b);
    pair.linkDownSinceMs = isDown ? Math.min(pair.linkDownSinceMs, nowMs) : Infinity;
    if (nowMs - pair.linkDownSinceMs >= OUTAGE_MS) this.brokenLinks.set(a, nowMs).set(b, nowMs);
  }

  /** A mask of machines, its own included. */
  private neighbours(page: Page<S>): number {
    if (!page.isRunning) return 0;
    let mask = 1 << page.machine;
    for (const { farEnd } of page.transport.links) {
      const { machine, state } = farEnd.owner;
      if (farEnd.isOpen && state === 'running' && !this.network.isCut(page.machine, machine))
        mask |= 1 << machine;
    }
    return mask;
  }

  private pair(a: Page<S>, b: Page<S>): Pair {
    const known = this.pairs.get(a)?.get(b) ?? this.pairs.get(b)?.get(a);
    if (known) return known;
    const pair = new Pair();
    this.pairs.set(a, (this.pairs.get(a) ?? new Map<Page<S>, Pair>()).set(b, pair));
    return pair;
  }
}
