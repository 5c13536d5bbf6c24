import type { AnySimulation } from '../net/game.ts';
import type { Lab } from './lab.ts';
import type { Page } from './page.ts';

const SLICE_MS = 1000;
/** A page that was paused or took a snapshot jumps to the present, which is not speed. */
const RECOVERY_MS = 1000;

export const blankSums = () => ({
  ticksAdvanced: 0,
  ticksElapsed: 0,
  bytes: 0,
  packets: 0,
  wireBytes: 0,
  wirePackets: 0,
  linkSeconds: 0,
});

/** Measures one run. Its readings are plain data, so that runs in other processes can be added up. */
export class Gauges {
  readonly sums = blankSums();
  /** By machine. */
  readonly deepestRollbacks: number[] = [];
  /** How many rollbacks there were of each depth. */
  readonly depths: number[] = [];

  onDepth: (machine: number, depth: number) => void = () => {};

  watch<S extends AnySimulation>({ room, machine }: Page<S>): void {
    const deepest = this.deepestRollbacks;
    deepest[machine] ??= 0;
    let depth = 0;
    let lastTick = 0;
    room.on('predicted', (_simulation, tick, resimulated) => {
      const goesOn = resimulated && tick > lastTick;
      if (!goesOn && depth > 0) this.depths[depth] = (this.depths[depth] ?? 0) + 1;
      depth = goesOn ? depth + 1 : Number(resimulated);
      if (depth > deepest[machine]) deepest[machine] = depth;
      if (depth > 0) this.onDepth(machine, depth);
      lastTick = tick;
    });
  }

  /** Runs the lab in slices. A page counts for a slice if it was in the match, and awake, all through it. */
  measure<S extends AnySimulation>(lab: Lab<S>, durationMs: number): void {
    for (let leftMs = durationMs; leftMs > 0; leftMs -= SLICE_MS) {
      const sliceMs = Math.min(leftMs, SLICE_MS);
      const startMs = lab.clock.nowMs;
      const isHealthy = (page: Page<S>) =>
        page.isRunning && page.room.match && page.disturbedAtMs < startMs - RECOVERY_MS;
      const startTicks = new Map(
        lab.pages.filter(isHealthy).map((page) => [page, page.room.match?.tick ?? 0]),
      );
      for (const path of lab.paths([...startTicks.keys()], [...startTicks.keys()])) path.resetCounts();
      lab.clock.run(sliceMs);
      const healthy = [...startTicks.keys()].filter(isHealthy);
      for (const page of healthy) {
        this.sums.ticksAdvanced += (page.room.match?.tick ?? 0) - (startTicks.get(page) ?? 0);
        this.sums.ticksElapsed += sliceMs / lab.game.tickMs;
      }
      for (const path of lab.paths(healthy, healthy)) {
        this.sums.bytes += path.sentBytes;
        this.sums.packets += path.sentPackets;
        this.sums.wireBytes += path.wireBytes;
        this.sums.wirePackets += path.wirePackets;
        this.sums.linkSeconds += sliceMs / 1000;
      }
    }
  }
}
