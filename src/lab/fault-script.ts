import type { Random } from './random.ts';

/** One fault and whatever it schedules, such as a crash and the return. */
export interface Episode {
  /** The generator that it drew from, before and after. */
  readonly before: number;
  readonly after: number;
  readonly gapMs: number;
}

/** The episodes of an earlier run of the same seed, and which of them to do again. */
export interface FaultPlan {
  readonly episodes: readonly Episode[];
  readonly kept: readonly number[];
}

/** Notes each fault's draws, so that a later run can leave some faults out and still draw the others alike. */
export class FaultScript {
  readonly episodes: Episode[] = [];
  private readonly plan: FaultPlan | undefined;
  private played = 0;

  constructor(
    private readonly random: Random,
    plan?: FaultPlan,
  ) {
    this.plan = plan;
  }

  /** `begin` does a fault, and returns the time until the next. */
  play(begin: () => number): number {
    const { random, plan } = this;
    const index = this.played++;
    if (!plan) {
      // Listed first, since the fault may be the one that ends the run.
      const episode = { before: random.counter, after: random.counter, gapMs: Infinity };
      this.episodes.push(episode);
      episode.gapMs = begin();
      episode.after = random.counter;
      return episode.gapMs;
    }
    const episode = plan.episodes[index];
    if (!episode) return Infinity;
    random.counter = episode.before;
    if (plan.kept.includes(index)) begin();
    random.counter = episode.after;
    return episode.gapMs;
  }
}
