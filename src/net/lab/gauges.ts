import { type Simulation, TICK_MS } from '../game.ts';
import { WINDOW_TICKS } from '../rollback/session.ts';
import type { Lab } from './lab.ts';
import type { Page } from './page.ts';

/** Sums over every run of a stress test. */
export class Gauges {
  stalledTicks = 0;
  private ticksAdvanced = 0;
  private ticksElapsed = 0;
  private bytes = 0;
  private packets = 0;
  private linkSeconds = 0;
  /** How many rollbacks there were of each depth. */
  private readonly depths = new Float64Array(WINDOW_TICKS + 1);

  watch<S extends Simulation>({ room }: Page<S>): void {
    let depth = 0;
    let lastTick = 0;
    room.on('predicted', (_simulation, tick, resimulated) => {
      const goesOn = resimulated && tick > lastTick;
      if (!goesOn && depth > 0) this.depths[Math.min(depth, WINDOW_TICKS)]++;
      depth = goesOn ? depth + 1 : Number(resimulated);
      lastTick = tick;
    });
  }

  /** Runs the lab. Speed and traffic are taken over the pages that played all through it, unpaused. */
  measure<S extends Simulation>(lab: Lab<S>, durationMs: number): void {
    const readings = lab.living.map((page) => {
      const paths = lab.living
        .filter((other) => other !== page)
        .map((other) => ({ other, path: lab.paths([page], [other])[0] }));
      for (const { path } of paths) path.sentBytes = path.sentPackets = 0;
      const reading = { page, paths, startTick: page.room.match?.tick ?? 0, isHealthy: true };
      page.room.on('snapshot', () => Object.assign(reading, { isHealthy: false }));
      return reading;
    });
    lab.clock.run(durationMs);
    for (const { page, paths, startTick, isHealthy } of readings) {
      if (!isHealthy || !page.isAlive || page.wasPaused) continue;
      this.ticksAdvanced += (page.room.match?.tick ?? 0) - startTick;
      this.ticksElapsed += durationMs / TICK_MS;
      for (const { path } of paths.filter(({ other }) => other.isAlive)) {
        this.bytes += path.sentBytes;
        this.packets += path.sentPackets;
        this.linkSeconds += durationMs / 1000;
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
      rollbackDepth: { mean: ratio(resimulated, rollbacks), p99 },
    };
  }
}

/** 0 when there was nothing to measure. */
function ratio(amount: number, per: number): number {
  return per === 0 ? 0 : amount / per;
}
