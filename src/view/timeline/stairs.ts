import { EventKind } from '../../sim/events.ts';
import { clamp, toUnits } from '../../sim/math/fixed.ts';
import { MAX_SEATS } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';

/** More than the deepest rollback, which is 10 s. */
const HISTORY_TICKS = 1024;
const LEFT_AFTER_A_TICK = 0.8;
const LONGEST_LAG = 28;

/** How far each body is drawn from its true height, to glide over stairs. Kept by tick, so it rolls back. */
export class StairGlide {
  private readonly lags = new Float32Array(HISTORY_TICKS * MAX_SEATS);

  lagAt(tick: number, seat: number): number {
    return this.lags[slot(tick, seat)];
  }

  record(world: World): void {
    const { lags } = this;
    const { tick } = world.game;
    for (let seat = 0; seat < MAX_SEATS; seat++) lags[slot(tick, seat)] = lags[slot(tick - 1, seat)];
    for (let index = 0; index < world.events.count; index++) {
      const { kind, seat, value } = world.events.at(index);
      if (kind === EventKind.Stair) lags[slot(tick, seat)] -= toUnits(value);
    }
    for (let at = slot(tick, 0); at < slot(tick, MAX_SEATS); at++) {
      lags[at] = clamp(lags[at] * LEFT_AFTER_A_TICK, -LONGEST_LAG, LONGEST_LAG);
    }
  }

  clear(): void {
    this.lags.fill(0);
  }
}

function slot(tick: number, seat: number): number {
  return (tick & (HISTORY_TICKS - 1)) * MAX_SEATS + seat;
}
