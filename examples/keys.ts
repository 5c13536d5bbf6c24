// What the examples' pages need: the keyboard, and a colour for each seat.

const held = new Set<string>();
const pressed = new Set<string>();

addEventListener('keydown', (event) => {
  if (/^(Space|Arrow|Slash)/.test(event.code)) event.preventDefault();
  held.add(event.code);
  if (!event.repeat) pressed.add(event.code);
});
addEventListener('keyup', (event) => held.delete(event.code));
addEventListener('blur', () => held.clear());

/** 1 if any of the keys is down, and otherwise 0. */
export const isHeld = (...codes: string[]): number => Number(codes.some((code) => held.has(code)));

/** True once for each press, even one that was over before the next tick. */
export const takePress = (code: string): boolean => pressed.delete(code);

export const colourOf = (seat: number): string => `hsl(${190 + seat * 137.5} 90% 65%)`;
