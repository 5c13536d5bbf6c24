import { checkNumber } from '../net/check.ts';
import type { LinkModel } from './path.ts';

const MAX_DELAY_MS = 60_000;

export function checkLink(link: Partial<LinkModel> = {}): void {
  checkNumber('link.roundTripMs', link.roundTripMs, 0, MAX_DELAY_MS);
  checkNumber('link.jitterMs', link.jitterMs, 0, MAX_DELAY_MS);
  checkNumber('link.lossPercent', link.lossPercent, 0, 100);
}
