import type { Simulation } from '../game.ts';
import { isPresent } from '../membership/room-state.ts';
import type { VirtualNetwork } from './network.ts';
import type { Page } from './page.ts';

export const SAMPLE_MS = 100;
/** A shorter gap is no excuse for losing anyone. */
const EXCUSING_GAP_MS = 400;
/** Timeouts, a takeover and a merge follow a fault, one after another. */
export const AFTERMATH_MS = 5000;

interface Pair {
  apartSinceMs: number;
  excusedAtMs: number;
}

/** Watches the network itself for pages with no way to each other, directly or through one more. */
export class Separations<S extends Simulation> {
  private readonly network: VirtualNetwork;
  private readonly pairs = new Map<Page<S>, Map<Page<S>, Pair>>();
  private livingApartAtMs = -Infinity;

  constructor(network: VirtualNetwork) {
    this.network = network;
  }

  sample(pages: readonly Page<S>[]): void {
    const { nowMs } = this.network.clock;
    const living = pages.filter((page) => page.isAlive && page.transport.linkedAtMs < Infinity);
    const reach = living.map((page) => this.neighbours(page));
    const members = living.map((page) => membersOf(page, living));
    for (let a = 0; a < living.length; a++) {
      for (let b = 0; b < a; b++) {
        const pair = this.pair(living[b], living[a]);
        const ends = (1 << living[a].machine) | (1 << living[b].machine);
        // Nothing is passed on between the parts of a split room, or by a page that has been evicted.
        const goBetweens = areRivals(living[a], living[b]) ? 0 : members[a] & members[b];
        const ways = reach[a] & reach[b] & (ends | goBetweens);
        if (ways) pair.apartSinceMs = Infinity;
        else pair.apartSinceMs = Math.min(pair.apartSinceMs, nowMs);
        if (nowMs - pair.apartSinceMs >= EXCUSING_GAP_MS) pair.excusedAtMs = this.livingApartAtMs = nowMs;
      }
    }
  }

  /** Whether one of them had cause to give the other up. */
  excuses(a: Page<S>, b: Page<S>): boolean {
    const excusedAtMs = Math.max(this.pair(a, b).excusedAtMs, this.pair(b, a).excusedAtMs);
    return !a.isAlive || !b.isAlive || this.network.clock.nowMs - excusedAtMs < AFTERMATH_MS;
  }

  /** Whether the room had cause to split. Crashes alone are none. */
  excusesSplit(): boolean {
    return this.network.clock.nowMs - this.livingApartAtMs < AFTERMATH_MS;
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
    const others = this.pairs.get(a) ?? new Map<Page<S>, Pair>();
    const pair = others.get(b) ?? { apartSinceMs: Infinity, excusedAtMs: -Infinity };
    this.pairs.set(a, others.set(b, pair));
    return pair;
  }
}

/** A mask of the machines that a page's room state lists as present. A newcomer has given nobody up. */
function membersOf<S extends Simulation>(page: Page<S>, living: readonly Page<S>[]): number {
  const members = page.room.roster.roomState?.members.filter(isPresent);
  if (!members) return -1;
  let mask = 0;
  for (const { transport, machine } of living) {
    if (members.some(({ peerId }) => peerId === transport.id)) mask |= 1 << machine;
  }
  return mask;
}

function areRivals<S extends Simulation>(a: Page<S>, b: Page<S>): boolean {
  const ours = a.room.roster.roomState;
  const theirs = b.room.roster.roomState;
  return ours !== null && theirs !== null && ours.term !== theirs.term;
}
