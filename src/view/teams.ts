/** The teams differ in shape as well as colour: in their badge, and in the hats that they wear. */
export const TEAMS = [
  { name: 'Coral', color: 0xff5a5f, shape: 'circle', hat: 'bobble' },
  { name: 'Cobalt', color: 0x3d7bff, shape: 'triangle', hat: 'horns' },
] as const;

/** By seat. */
export const BOT_NAMES = ['Pip', 'Waddles', 'Pebble', 'Nugget', 'Sprat', 'Mochi', 'Kipper', 'Tuxley'];
