/** When each of the game's own parts is drawn, among the opaque or the blended. A level's lie from 0 to 99. */
export const Order = {
  /** Before the level, since they hide much of it. */
  Penguins: -10,
  Outlines: -9,
  Shadows: 100,
  Sprites: 110,
  /** Up to one more than this, so that nearer blocks come later. */
  Ice: 120,
  FadingDepth: 130,
  Fading: 131,
} as const;
