import { LOOPBACK } from '../net/peerjs/loopback.ts';
import type { SiteConfig } from './site-config.ts';

/** Who can use an address: this computer only, people on the same network, or anyone. */
export type Reach = 'computer' | 'network' | 'internet';

/** The private, link-local and shared ranges. */
const PRIVATE_IPV4 =
  /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/;
const PRIVATE_IPV6 = /^\[(f[cd][\da-f]{2}|fe80):/;
const LOCAL_NAME = /^[^.:]+$|\.(local|lan|internal|home\.arpa)$/;

export function reachOf(url: string): Reach {
  const { hostname } = new URL(url);
  if (LOOPBACK.test(hostname)) return 'computer';
  return [PRIVATE_IPV4, PRIVATE_IPV6, LOCAL_NAME].some((kind) => kind.test(hostname))
    ? 'network'
    : 'internet';
}

/** The page's addresses as others should open it, without query or fragment: the likeliest to work first. */
export function shareAddresses({ lanUrl, otherLanUrls = [] }: SiteConfig, pageUrl: string): string[] {
  const urls = reachOf(pageUrl) === 'computer' && lanUrl ? [lanUrl, ...otherLanUrls] : [pageUrl];
  return urls.map((url) => Object.assign(new URL(url), { search: '', hash: '' }).href);
}
