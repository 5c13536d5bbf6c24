import { checkOptions, range } from '../net/options.ts';
import type { LinkModel } from './path.ts';

const MAX_DELAY_MS = 60_000;

export function checkLink(link: Partial<LinkModel> = {}): void {
  const delay = range(0, MAX_DELAY_MS);
  checkOptions(link, { roundTripMs: delay, jitterMs: delay, lossPercent: range(0, 100) }, 'link.');
}
