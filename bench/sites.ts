import { type Host, serveGame } from '../tests/support/index.ts';
import { buildCheckout } from '../tests/support/site.ts';
import type { Checkout } from './checkout.ts';

/** Builds and serves the site of each checkout, and gives their addresses by name. */
export async function serveCheckouts(host: Host, checkouts: Checkout[], flags: string[] = []) {
  const urls: Record<string, string> = {};
  for (const { name, folder } of checkouts)
    urls[name] = (await serveGame(host, { site: await buildCheckout(host, folder), flags })).url;
  return urls;
}
