import type { Room } from '../../api/net.ts';
import type { Match } from '../../sim/match.ts';
import { Vec3 } from '../../view/math/vec3.ts';

/** Longer than any rollback that the demonstration's link can cause. */
const KEPT_TICKS = 128;
/** In map units. Less would not be seen. */
const SMALLEST_JUMP = 6;

/** What one rollback did to one penguin. */
export interface Correction {
  readonly atMs: number;
  /** The present, when it happened. */
  readonly tick: number;
  /** Its place on each tick that was run again: as first guessed, and as corrected. */
  readonly guessed: readonly Vec3[];
  readonly corrected: readonly Vec3[];
}

/** Keeps the last rollback that visibly moved the penguin in `seat`, on one peer. */
export class Corrections {
  last: Correction | undefined;
  private readonly places: Vec3[] = [];
  private present = 0;
  private guessed: Vec3[] = [];
  private corrected: Vec3[] = [];

  constructor(room: Room<Match>, seat: number, now: () => number) {
    room.on('predicted', ({ world }, tick, isResimulated) => {
      const before = this.places[tick % KEPT_TICKS];
      const place = new Vec3().setFixed(world.players[seat].position);
      this.places[tick % KEPT_TICKS] = place;
      if (isResimulated && before) {
        this.guessed.push(before);
        this.corrected.push(place);
      }
      if (tick < this.present) return;
      const { guessed, corrected } = this;
      if (guessed.length > 0 && before?.distanceTo(place) >= SMALLEST_JUMP)
        this.last = { atMs: now(), tick, guessed, corrected };
      Object.assign(this, { present: tick, guessed: [], corrected: [] });
    });
    room.on('snapshot', (_, tick) => {
      this.places.length = 0;
      this.present = tick;
    });
  }
}
