import { TICKS_PER_SECOND } from '../sim/math/fixed.ts';

/** Ticks as `4:07`, or `1:04:07`. */
export function clockTime(ticks: number, tickRate = TICKS_PER_SECOND): string {
  const seconds = Math.floor(ticks / tickRate);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (value: number) => `${value}`.padStart(2, '0');
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
