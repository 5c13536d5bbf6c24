/** An axis that starts this far out is resting there. */
const END = 0.9;
const CENTRE = 0.2;
/** A trigger only passes through its middle, so an axis that stays there this long is a stick after all. */
const CENTRED_MS = 1000;

/**
 * Finds the sticks of a pad whose layout the browser does not know. Its triggers, pedals and hat are axes
 * too, but they rest at an end of their travel.
 */
export class PadAxes {
  /** By axis. Undefined until it has moved, since a browser can report 0 for a trigger until then. */
  private readonly restsAtEnd: (boolean | undefined)[] = [];
  private readonly centredMs: number[] = [];

  /** The left stick's two axes, then the right's. */
  sticks(axes: readonly number[], elapsedMs: number): number[] {
    const { restsAtEnd, centredMs } = this;
    for (const [axis, value] of axes.entries()) {
      // The first two can be a D-pad, which goes straight from the centre to an end.
      if (value !== 0 || axis < 2) restsAtEnd[axis] ??= Math.abs(value) > END;
      centredMs[axis] = Math.abs(value) < CENTRE ? (centredMs[axis] ?? 0) + elapsedMs : 0;
      if (restsAtEnd[axis] && centredMs[axis] > CENTRED_MS) restsAtEnd[axis] = false;
    }
    return axes.flatMap((value, axis) => (!restsAtEnd[axis] ? value : axis < 2 ? 0 : [])).slice(0, 4);
  }
}
