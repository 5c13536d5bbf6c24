import { RUNNER } from '../../../sim/modes/time-trial/index.ts';
import { Waypoint } from '../../hud/pin.ts';
import { Widget } from '../../hud/widget.ts';
import type { HudPart, ModeView } from '../mode-view.ts';
import { findGate, Gates } from './gates.ts';

const GHOST_OPACITY = 0.6;
/** A ghost fades within this of the camera, or one that is just behind would hide the way. */
const CLEAR_DISTANCE = 150;

/** Points the way to the next gate, while that is off the screen. */
function createHud(): HudPart {
  const waypoint = new Waypoint('star');
  const { pin, point } = waypoint;
  return {
    widget: new Widget('hud-layer', pin.widget),
    update(hud) {
      const world = hud.timeline.current;
      const isLost = findGate(world, world.trial.gatesPassed, point) && !pin.find(hud, point);
      waypoint.show(hud, isLost && 'Gate', 'gate');
    },
  };
}

export const timeTrialView: ModeView = {
  opacityOf: (seat, distance) =>
    seat === RUNNER ? 1 : GHOST_OPACITY * Math.min(1, (distance / CLEAR_DISTANCE) ** 2),
  createHud,
  createProps: () => new Gates(),
};
