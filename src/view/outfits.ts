/** Every hat is in its team's colour, with round trimmings for Coral and pointed ones for Cobalt. */
export const HATS = ['Classic', 'Ears', 'Crown', 'Tall', 'Crest', 'Feelers'] as const;
export const SCARVES = ['Plain', 'Stripes', 'Dots', 'Checks', 'Zigzag'] as const;

/** As a command holds it. Replays keep this number, so neither list can be reordered, nor a hat added. */
export function outfitOf(hat: number, scarf: number): number {
  return 1 + hat + HATS.length * scarf;
}

/** Whoever has chosen nothing is dressed by their seat, unlike any teammate. */
export function hatOf(outfit: number, seat: number): number {
  return (outfit ? outfit - 1 : seat >> 1) % HATS.length;
}

export function scarfOf(outfit: number, seat: number): number {
  return (outfit ? Math.floor((outfit - 1) / HATS.length) : seat >> 1) % SCARVES.length;
}
