import type { ReadonlySignal } from '@preact/signals';

/** From 0 to 1. NaN while the amount of work is unknown, and undefined while there is none. */
export type Share = number | undefined;

export function Progress({ label, share }: { label: string; share: ReadonlySignal<Share> }) {
  const { value } = share;
  if (value === undefined) return null;
  // A bar that has had a value cannot go back to having none, so that one is another element.
  return Number.isNaN(value) ? (
    <progress key="unknown" aria-label={label} />
  ) : (
    <progress aria-label={label} value={value} />
  );
}
