/** The chosen shoulder, the other one and the centre, as multiples of the side offset. */
export const SIDES = [1, -1, 0] as const;
const HANDICAPS = [0, 5, 10];
/** Another side must be the best for this long without a break, so passing a post or a door changes nothing. */
const PATIENCE_SECONDS = 0.3;
const SHORTEST_STAY_SECONDS = 0.8;

/** Picks the side on which the camera has most room, without flickering between them. */
export class SideChooser {
  private held = 0;
  private heldSeconds = SHORTEST_STAY_SECONDS;
  private beatenSeconds = 0;

  get side(): number {
    return SIDES[this.held];
  }

  /** Takes the best side at once. `room` is how far from the pivot the camera gets on each of `SIDES`. */
  snap(room: ArrayLike<number>): void {
    this.held = bestOf(room);
    this.heldSeconds = this.beatenSeconds = 0;
  }

  update(room: ArrayLike<number>, seconds: number): void {
    this.heldSeconds += seconds;
    this.beatenSeconds = bestOf(room) === this.held ? 0 : this.beatenSeconds + seconds;
    if (this.beatenSeconds >= PATIENCE_SECONDS && this.heldSeconds >= SHORTEST_STAY_SECONDS) this.snap(room);
  }
}

function bestOf(room: ArrayLike<number>): number {
  let best = 0;
  for (let side = 1; side < SIDES.length; side++) {
    if (room[side] - HANDICAPS[side] > room[best] - HANDICAPS[best]) best = side;
  }
  return best;
}
