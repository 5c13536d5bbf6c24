import { Vec3 } from '../math/vec3.ts';
import type { Lens } from './lens.ts';

/** The head starts to fade this far from the crosshair's line, and is faintest within the second. */
const CROSSHAIR_CLEARANCE = [17, 9];
const OPACITY_UNDER_CROSSHAIR = 0.35;

const aside = new Vec3();

/** How solid a penguin is drawn with the camera this far from it. */
export function opacityAt(distance: number, fadeDistance: number): number {
  return distance >= fadeDistance ? 1 : (distance / fadeDistance) ** 2;
}

/**
 * How solid the followed penguin is drawn. As the pivot lags, a run backwards can bring the head nearer
 * than the pivot is, and a sideways jump can put it over the crosshair.
 */
export function ownOpacity(lens: Lens, pivot: Vec3, eye: Vec3, fadeDistance: number): number {
  const nearness = Math.min(lens.position.distanceTo(pivot), lens.position.distanceTo(eye));
  const [clear, covering] = CROSSHAIR_CLEARANCE;
  const offLine = aside.setCross(aside.copy(eye).subtract(lens.position), lens.forward).length();
  const clearness = Math.max(OPACITY_UNDER_CROSSHAIR, (offLine - covering) / (clear - covering));
  return Math.min(opacityAt(nearness, fadeDistance), clearness);
}
