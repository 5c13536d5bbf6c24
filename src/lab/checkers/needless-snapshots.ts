import type { AnySimulation } from '../../net/game.ts';
import type { VirtualNetwork } from '../network.ts';
import type { Page } from '../page.ts';

const SAMPLE_MS = 250;
/** A room rides out a gap of 4 s. Queues and SCTP's back-off make a shorter one look that long. */
const OUTAGE_MS = 3500;
/** A link that has died is dialled again, and the parts merge, within this time. */
const LOOK_BACK_MS = 30_000;

/**
 * Counts the snapshots that the network gave no cause for: those for a rejoin by a page that had links to most of the
 * living for nearly all of the last 30 s. They break no invariant, so they are a figure and not a failure.
 */
export class NeedlessSnapshots<S extends AnySimulation> {
  count = 0;
  /** The times at which each page was cut off. */
  private readonly outages = new Map<Page<S>, number[]>();

  constructor(private readonly network: VirtualNetwork) {
    this.sample();
  }

  watch(page: Page<S>): void {
    const times: number[] = [];
    this.outages.set(page, times);
    page.room.on('snapshot', (_simulation, _tick, reason) => {
      const recent = times.filter((atMs) => atMs > this.network.clock.nowMs - LOOK_BACK_MS);
      if (reason === 'rejoin' && recent.length * SAMPLE_MS < OUTAGE_MS) this.count++;
    });
  }

  private readonly sample = (): void => {
    const { network } = this;
    const living = [...this.outages.keys()].filter((page) => page.isAlive && page.room.me);
    const reaches = (page: Page<S>, other: Page<S>) =>
      page === other || (other.isRunning && !network.isCut(page.machine, other.machine));
    for (const page of living) {
      if (!page.isRunning || 2 * living.filter((other) => reaches(page, other)).length <= living.length)
        this.outages.get(page)?.push(network.clock.nowMs);
    }
    network.clock.after(SAMPLE_MS, this.sample);
  };
}
