import { Box } from '../../sim/collision/box.ts';
import { TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import type { World } from '../../sim/world.ts';
import { createFrame } from '../../view/frame.ts';
import { MatchPresenter } from '../../view/match-presenter.ts';
import { Vec3 } from '../../view/math/vec3.ts';
import { Probe } from '../../view/probe.ts';
import type { ViewSettings } from '../../view/settings.ts';

/** A line that only just clears a tree still leaves most of a penguin behind it. */
const MARGIN = Box.inUnits([-6, -6, -6], [6, 6, 6]);
const LEAST_SHARE = 0.8;
/** Radians from the middle of the picture. */
const WIDEST_ANGLE = 0.6;

/** Plays some ticks undrawn, and tells whether one seat's camera shows another on most of them and on the last. */
export function hasClearView(
  playback: { world: World; step(): unknown },
  ticks: number,
  [seat, watched]: readonly [number, number],
  settings: ViewSettings,
): boolean {
  const { world } = playback;
  const view = new MatchPresenter(world);
  const { lens } = view.director;
  const frame = { ...createFrame(), camera: 'follow' as const, seat };
  const probe = new Probe();
  const head = new Vec3();
  let isSeen = false;
  let seenTicks = 0;
  for (let tick = 0; tick < ticks; tick++) {
    playback.step();
    view.timeline.record(world);
    view.placeCamera(frame, settings, 1 / TICKS_PER_SECOND);
    isSeen =
      probe.reach(world, lens.position, view.timeline.bodies[watched].findEye(head), MARGIN) === 1 &&
      head.subtract(lens.position).normalize().dot(lens.forward) > Math.cos(WIDEST_ANGLE);
    if (isSeen) seenTicks++;
  }
  return isSeen && seenTicks >= LEAST_SHARE * ticks;
}
