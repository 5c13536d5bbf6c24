import { type Simulation, TICK_MS } from '../game.ts';
import { WINDOW_TICKS } from '../rollback/session.ts';
import type { Lab } from './lab.ts';
import type { Page } from './page.ts';

const SLICE_MS = 1000;
/** A page that was paused or took a snapshot jumps to the present, which is not speed. */
const RECOVERY_MS = 1000;

/** Sums over every run of a stress test. */
export class Gauges {
  stalledTicks = 0;
  private ticksAdvanced = 0;
  private ticksElapsed = 0;
  private bytes = 0;
  private packets = 0;
  private wireBytes = 0;
  private wirePackets = 0;
  private linkSeconds = 0;
  /** By machine. */
  readonly deepestRollbacks: number[] = [];
  /** How many rollbacks there were of each depth. */
  private readonly depths = new Float64Array(WINDOW_TICKS + 1);

  watch<S extends Simulation>({ room, machine }: Page<S>): void {
    const deepest = this.deepestRollbacks;
    deepest[machine] ??= 0;
    let depth = 0;
    let lastTick = 0;
    room.on('predicted', (_simulation, tick, resimulated) => {
      const goesOn = resimulated && tick > lastTick;
      if (!goesOn && depth > 0) this.depths[Math.min(depth, WINDOW_TICKS)]++;
      depth = goesOn ? depth + 1 : Number(resimulated);
      if (depth > deepest[machine]) deepest[machine] = depth;
      lastTick = tick;
    });
  }

  /** Runs the lab in slices. A page counts for a slice if it was in the match, and awake, all through it. */
  measure<S extends Simulation>(lab: Lab<S>, durationMs: number): void {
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
        this.ticksAdvanced += (page.room.match?.tick ?? 0) - (startTicks.get(page) ?? 0);
        this.ticksElapsed += sliceMs / TICK_MS;
      }
      for (const path of lab.paths(healthy, healthy)) {
        this.bytes += path.sentBytes;
        this.packets += path.sentPackets;
        this.wireBytes += path.wireBytes;
        this.wirePackets += path.wirePackets;
        this.linkSeconds += sliceMs / 1000;
      }
    }
  }

  read() {
    const rollbacks = this.depths.reduce((sum, count) => sum + count, 0);
    const resimulated = this.depths.reduce((sum, count, depth) => sum + count * depth, 0);
    let seen = 0;
    const p99 = this.depths.findIndex((count) => {
      seen += count;
      return seen >= 0.99 * rollbacks;
    });
    return {
      stalledTicks: this.stalledTicks,
      speed: ratio(this.ticksAdvanced, this.ticksElapsed),
      bytesPerSecondPerLink: ratio(this.bytes, this.linkSeconds),
      packetsPerSecondPerLink: ratio(this.packets, this.linkSeconds),
      wireBytesPerSecondPerLink: ratio(this.wireBytes, this.linkSeconds),
      wirePacketsPerSecondPerLink: ratio(this.wirePackets, this.linkSeconds),
      rollbackDepth: { mean: ratio(resimulated, rollbacks), p99 },
    };
  }
}

/** 0 when there was nothing to measure. */
export function ratio(amount: number, per: number): number {
  return per === 0 ? 0 : amount / per;
}
