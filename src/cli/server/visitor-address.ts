import type { IncomingMessage } from 'node:http';
import { isIPv6 } from 'node:net';

/** A home has a whole /64 of IPv6 addresses, so those count as one. */
function networkOf(address: string): string {
  const ipv4 = /\d+\.\d+\.\d+\.\d+/.exec(address);
  if (ipv4 || !isIPv6(address)) return ipv4?.[0] ?? 'unknown';
  const [head, tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16))
    .join(':');
}

/** Only the last entry of X-Forwarded-For is the proxy's own word; a client can write the others. */
export function visitorAddress(request: IncomingMessage, trustProxy: boolean): string {
  const forwarded = trustProxy ? String(request.headers['x-forwarded-for'] ?? '') : '';
  return networkOf(forwarded.split(',').at(-1)?.trim() || (request.socket.remoteAddress ?? ''));
}
