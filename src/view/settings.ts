/** Each setting that is a number, as [default, lowest, highest]. Lengths are in map units. */
export const VIEW_LIMITS = {
  /** Across a 4:3 screen, in degrees. Wider screens see more. */
  fieldOfView: [90, 60, 120],
  cameraRight: [20, 0, 60],
  cameraBack: [75, 20, 200],
  cameraUp: [20, 0, 60],
  /** How fast the camera's pivot chases the eye. Higher is tighter. */
  pivotLag: [38, 10, 200],
  /** How fast the camera eases back out from a wall, in units a second sideways. */
  offsetLag: [64, 10, 400],
  /** The player's own penguin fades when the camera is nearer than this. */
  fadeDistance: [32, 0, 100],
  gamma: [1, 0.5, 2.5],
  /** The most that is drawn, as a share of the screen's pixels each way. A slow device draws fewer. */
  resolutionScale: [1, 0.25, 1],
  volume: [0.7, 0, 1],
  /** The music's, beside the other sounds. `volume` turns both down. */
  musicVolume: [0.7, 0, 1],
} as const satisfies Record<string, readonly [number, number, number]>;

/** Each setting that is on or off, with its default. */
export const VIEW_SWITCHES = {
  leftShoulder: false,
  firstPerson: false,
  /** The camera leans with the body on a slope. */
  cameraLean: false,
  reducedMotion: false,
};

export type ViewSettings = Record<keyof typeof VIEW_LIMITS, number> & typeof VIEW_SWITCHES;

export const DEFAULT_VIEW_SETTINGS = {
  ...Object.fromEntries(Object.entries(VIEW_LIMITS).map(([name, [usual]]) => [name, usual])),
  ...VIEW_SWITCHES,
} as Readonly<ViewSettings>;
