export const MAX_INPUT_DELAY = 4;
/** The measured link must be this far past the halfway point before the delay changes. */
const HYSTERESIS_TICKS = 0.2;

/**
 * Hides about half of the one-way trip to the other players behind input delay, and leaves the rest to rollback.
 * It goes by the median link, and the quicker of two, so that one distant player delays only their own commands.
 */
export function adaptInputDelay(delay: number, roundTripsMs: readonly number[], tickMs: number): number {
  const roundTripMs = [...roundTripsMs].sort((a, b) => a - b)[(roundTripsMs.length - 1) >> 1] ?? 0;
  const ideal = Math.min(MAX_INPUT_DELAY, Math.max(0, roundTripMs / 4 / tickMs - 0.25));
  return Math.abs(ideal - delay) > 0.5 + HYSTERESIS_TICKS ? delay + Math.sign(ideal - delay) : delay;
}
