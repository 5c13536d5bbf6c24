/** The teams differ in shape as well as colour: in their badge, and in the cut of their hats. */
export const TEAMS = [
  { name: 'Coral', color: 0xff5a5f, shape: 'circle' },
  { name: 'Cobalt', color: 0x3d7bff, shape: 'triangle' },
] as const;

/** By seat. */
export const BOT_NAMES = ['Pip', 'Waddles', 'Pebble', 'Nugget', 'Sprat', 'Mochi', 'Kipper', 'Tuxley'];
