import { hashText } from '../sim/math/hash.ts';

/** Every hat is in its team's colour, with round trimmings for Coral and pointed ones for Cobalt. */
export const HATS = ['Classic', 'Ears', 'Crown', 'Tall', 'Crest', 'Feelers'] as const;
export const SCARVES = ['Plain', 'Stripes', 'Dots', 'Checks', 'Zigzag'] as const;

export type Hat = (typeof HATS)[number];
export type Scarf = (typeof SCARVES)[number];

/** As a command holds it. Replays keep this number, so neither list can be reordered, nor a hat added. */
export function outfitOf(hat: Hat, scarf: Scarf): number {
  return 1 + HATS.indexOf(hat) + HATS.length * SCARVES.indexOf(scarf);
}

/** What someone wears until they choose: it follows from their name, so that friends differ from the start. */
export function suggestOutfit(name: string): { hat: Hat; scarf: Scarf } {
  const outfit = 1 + (hashText(name) >>> 8);
  return { hat: HATS[hatOf(outfit, 0)], scarf: SCARVES[scarfOf(outfit, 0)] };
}

/** A bot, and anyone in an old replay, has no outfit, and is dressed by their seat unlike any other on their side. */
export function hatOf(outfit: number, seat: number): number {
  return (outfit ? outfit - 1 : seat >> 1) % HATS.length;
}

export function scarfOf(outfit: number, seat: number): number {
  return (outfit ? Math.floor((outfit - 1) / HATS.length) : seat >> 1) % SCARVES.length;
}
