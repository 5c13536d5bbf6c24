// Each name is a file here, whose default export is a `Part`.

/** Their figures depend on the machine. These run if no part is named. */
export const TIMED = [
  'node',
  'chromium',
  'frames',
  'loading',
  'download',
  'maps',
  'netcode',
  'objects',
  'states',
  'hour',
  'replays',
  'chaos',
  'signalling',
  'relay',
];

/** From the lab's network or from scripted players, and so the same on every machine. */
export const MODELLED = [
  'traffic',
  'links',
  'faults',
  'recovery',
  'transfers',
  'claims',
  'balance',
  'sound',
  'aim-help',
  'bots',
];

/** Chromium's own data channels, which take minutes of real time. */
export const REAL_TIME = ['calibration', 'gaps'];
