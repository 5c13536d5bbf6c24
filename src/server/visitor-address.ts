import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';

/** Some proxies write `192.0.2.1:443` or `[2001:db8::1]:443`. */
const WITH_PORT = /^([\d.]+):\d+$|^\[(.*)\](?::\d+)?$/;

function parse(entry: string) {
  const text = entry.trim().replace(WITH_PORT, '$1$2');
  return ipaddr.isValid(text) ? ipaddr.process(text) : undefined;
}

/**
 * Whose allowance a request uses. Each proxy adds to X-Forwarded-For the address that it was called from, and a
 * client can write the entries before. So an entry counts only on the word of a program on this machine, as a
 * tunnel is, or with `trustProxy` of whatever made the connection.
 */
export function visitorAddress(request: IncomingMessage, trustProxy: boolean): string {
  const forwarded = String(request.headers['x-forwarded-for'] ?? '').split(',');
  let address = parse(request.socket.remoteAddress ?? '');
  for (let isTrusted = trustProxy; isTrusted || address?.range() === 'loopback'; isTrusted = false) {
    const caller = parse(forwarded.pop() ?? '');
    if (!caller) break;
    address = caller;
  }
  // A home has a whole /64 of IPv6 addresses, so those count as one.
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(':') : String(address);
}
