import { checkOptions, oneOf, range } from '../net/options.ts';
import { type AccessLink, DEFAULT_QUEUE_BYTES } from './access-link.ts';
import { type Trace, traceProblem } from './trace.ts';

export const MIN_KBIT = 1;
export const MAX_KBIT = 10_000_000;
const MIN_QUEUE_BYTES = 1500;
const MAX_QUEUE_BYTES = 16_000_000;

/** One peer's access link, from when the match starts until the network is healed. */
export interface WeakLink {
  /** In kbit/s, headers included: 1 to 10,000,000. No limit if left out. */
  readonly uplinkKbit?: number;
  readonly downlinkKbit?: number;
  /** For each direction, the times in milliseconds at which 1,500 bytes may pass. They repeat. */
  readonly trace?: { readonly up: Trace; readonly down: Trace };
  /** What each direction holds before it drops packets: 1,500 to 16,000,000, and 256,000 if left out. */
  readonly queueBytes?: number;
  /** Whose link it is: by default the last to join, or else the one who created the room. */
  readonly weakPeer?: 'last' | 'host';
}

export function isWeak({ uplinkKbit, downlinkKbit, trace }: WeakLink): boolean {
  return (uplinkKbit ?? downlinkKbit ?? trace) !== undefined;
}

export function checkWeakLink(link: WeakLink): void {
  checkOptions(link, {
    uplinkKbit: range(MIN_KBIT, MAX_KBIT),
    downlinkKbit: range(MIN_KBIT, MAX_KBIT),
    queueBytes: range(MIN_QUEUE_BYTES, MAX_QUEUE_BYTES),
    weakPeer: oneOf(['last', 'host']),
  });
  for (const way of ['up', 'down'] as const) {
    const found = link.trace && traceProblem(link.trace[way] ?? []);
    if (found) throw new RangeError(`trace.${way}[${found.index}]: ${found.problem}.`);
  }
}

export function weaken(access: AccessLink, link: WeakLink, durationMs: number): void {
  for (const way of ['up', 'down'] as const) {
    const kbit = link[`${way}linkKbit`];
    access[way].queueBytes = link.queueBytes ?? DEFAULT_QUEUE_BYTES;
    if (kbit !== undefined) access[way].thin(kbit, durationMs);
    if (link.trace) access[way].follow(link.trace[way], durationMs);
  }
}
