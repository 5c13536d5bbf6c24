import { hashText } from '../sim/math/hash.ts';

const FREE_HATS = ['Classic', 'Ears', 'Crown', 'Tall', 'Crest', 'Feelers'] as const;
/** The time trial's prizes, and how many medals each takes. */
export const HAT_MEDALS: Partial<Record<Hat, number>> = { Propeller: 1, Antlers: 4, Wings: 8, Halo: 12 };
/** Every hat is in its team's colour, with round trimmings for Coral and pointed ones for Cobalt. */
export const HATS = [...FREE_HATS, 'Propeller', 'Antlers', 'Wings', 'Halo'] as const;
export const SCARVES = ['Plain', 'Stripes', 'Dots', 'Checks', 'Zigzag'] as const;

export type Hat = (typeof HATS)[number];
export type Scarf = (typeof SCARVES)[number];

/** Outfits are numbered in two banks, each of six hats with every scarf. */
const BANK_HATS = FREE_HATS.length;
const BANK_OUTFITS = BANK_HATS * SCARVES.length;

/** As a command holds it. Replays keep this number, so neither list can be reordered. Two more hats fit. */
export function outfitOf(hat: Hat, scarf: Scarf): number {
  const index = HATS.indexOf(hat);
  const bank = Math.floor(index / BANK_HATS);
  return 1 + (index % BANK_HATS) + BANK_HATS * SCARVES.indexOf(scarf) + BANK_OUTFITS * bank;
}

/** What someone wears until they choose: it follows from their name, so that friends differ from the start. */
export function suggestOutfit(name: string): { hat: Hat; scarf: Scarf } {
  const outfit = 1 + ((hashText(name) >>> 8) % BANK_OUTFITS);
  return { hat: HATS[hatOf(outfit, 0)], scarf: SCARVES[scarfOf(outfit, 0)] };
}

/** A bot, and anyone in an old replay, has no outfit, and is dressed by their seat unlike any other on their side. */
export function hatOf(outfit: number, seat: number): number {
  if (!outfit) return (seat >> 1) % BANK_HATS;
  return (((outfit - 1) % BANK_HATS) + (outfit > BANK_OUTFITS ? BANK_HATS : 0)) % HATS.length;
}

export function scarfOf(outfit: number, seat: number): number {
  return (outfit ? Math.floor((outfit - 1) / BANK_HATS) : seat >> 1) % SCARVES.length;
}
