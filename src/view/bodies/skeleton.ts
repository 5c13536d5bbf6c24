// A penguin is modelled standing at the origin, facing +X, with +Y on its left. Its blaster and the flipper
// that holds it are modelled about the right shoulder, and the scarf's two lengths about their own ends.

export const Bone = {
  Body: 0,
  Head: 1,
  Eyes: 2,
  Bobble: 3,
  Flipper: 4,
  Blaster: 5,
  LeftFoot: 6,
  RightFoot: 7,
  Scarf: 8,
  ScarfEnd: 9,
} as const;
export const BONE_COUNT = Object.keys(Bone).length;

export const JOINTS = {
  belly: [0, 0, 20],
  neck: [0, 0, 35],
  eyes: [12, 0, 45],
  crown: [-2, 0, 54],
  leftShoulder: [0, 13, 30],
  rightShoulder: [1, -15, 28],
  ankles: [0, 0, 2],
  knot: [-12.5, 4, 33],
} as const;

/** In the blaster's own space. */
export const MUZZLE = [28, -4, 1] as const;
export const SCARF_LENGTH = 10;

/** Patterns that the shader paints, since they would be ragged as vertex colours. */
export const Marking = { Belly: 1, Face: 2, Glow: 3, Knit: 4, Scarf: 5, ScarfTail: 6 } as const;
