// The simulation's fixed-point helpers, which `coldsnap/net` offers to other games as `fixed`.

export { angleOf, cosine, degrees, FULL_TURN, sine, wrapAngle } from '../sim/math/angle.ts';
export { clamp, magnitude, mulDiv, round, scale, toUnits, UNIT, units, WHOLE } from '../sim/math/fixed.ts';
