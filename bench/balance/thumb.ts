// How a scripted thumb turns the view: by whole pixels, with a top speed and some inertia, and in strokes.

import { DEGREES_PER_PX } from '../../src/app/input/aim-help.ts';
import type { InputState } from '../../src/app/input/input-state.ts';
import { degrees, wrapAngle } from '../../src/sim/math/angle.ts';
import { clamp } from '../../src/sim/math/fixed.ts';

const ANGLE_PER_PX = degrees(DEGREES_PER_PX);
/** 1,200 pixels a second, reached in a tenth of one. */
const FASTEST_PX = 20;
const SPEED_UP_PX = FASTEST_PX / 6;
/** It means to close a gap in this long. */
const CLOSING_TICKS = 6;
/** At this far from where it landed it lifts, and lands again a little later. */
const STROKE_PX = 160;
const LIFT_TICKS = 8;
/** It judges how fast something moves over this long. */
const JUDGING_TICKS = 12;

type Angles = { yaw: number; pitch: number };

class Axis {
  /** Where it believes that the view is. */
  belief = 0;
  strokePx = 0;
  private speedPx = 0;
  private owedPx = 0;
  private travel = 0;
  private lastGoal = 0;
  private goalSpeed = 0;
  /** By tick, newest first: how far the view is from where the thumb's travel alone would have put it. */
  private readonly surprises: number[] = [];

  /** It feels its own travel at once. What aim help did it sees late, as it sees an enemy, and expects to go on. */
  look(view: number, lateTicks: number): number {
    const { surprises } = this;
    surprises.unshift(view - this.travel);
    surprises.length = Math.min(surprises.length, lateTicks + JUDGING_TICKS + 1);
    const seen = surprises[lateTicks] ?? 0;
    const drift =
      wrapAngle(Math.round(seen - (surprises[lateTicks + JUDGING_TICKS] ?? seen))) / JUDGING_TICKS;
    this.belief = this.travel + seen + drift * lateTicks;
    return drift;
  }

  gapTo(goal: number): number {
    return wrapAngle(Math.round(goal - this.belief));
  }

  /** Returns the whole pixels that it moves on this tick. */
  move(goal: number, drift: number, isLifted: boolean): number {
    const change = clamp(wrapAngle(Math.round(goal - this.lastGoal)), -degrees(2), degrees(2));
    this.goalSpeed += (change - this.goalSpeed) / JUDGING_TICKS;
    this.lastGoal = goal;
    if (isLifted) {
      this.speedPx = this.strokePx = 0;
      return 0;
    }
    const wanted = (this.gapTo(goal) / CLOSING_TICKS + this.goalSpeed - drift) / ANGLE_PER_PX;
    this.speedPx += clamp(clamp(wanted, -FASTEST_PX, FASTEST_PX) - this.speedPx, -SPEED_UP_PX, SPEED_UP_PX);
    this.owedPx += this.speedPx;
    const px = Math.round(this.owedPx);
    this.owedPx -= px;
    this.strokePx += px;
    this.travel += px * ANGLE_PER_PX;
    return px;
  }
}

export class Thumb {
  private readonly yaw = new Axis();
  private readonly pitch = new Axis();
  private liftTicks = 0;

  constructor(
    private readonly input: InputState,
    private readonly lateTicks: number,
  ) {}

  offBy(goal: Angles): number {
    return Math.hypot(this.yaw.gapTo(goal.yaw), this.pitch.gapTo(goal.pitch));
  }

  /** One tick of dragging toward a view. */
  steer(goal: Angles): void {
    const { input } = this;
    if (Math.hypot(this.yaw.strokePx, this.pitch.strokePx) > STROKE_PX) this.liftTicks = LIFT_TICKS;
    const isLifted = this.liftTicks-- > 0;
    const [left, up] = (['yaw', 'pitch'] as const).map((name) =>
      this[name].move(goal[name], this[name].look(input[name], this.lateTicks), isLifted),
    );
    input.turn(-left * DEGREES_PER_PX, up * DEGREES_PER_PX);
  }
}
