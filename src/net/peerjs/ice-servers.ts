// The STUN and TURN servers that a `coldsnap serve` names in its config.

import * as v from 'valibot';

export const SITE_CONFIG_FILE = 'config.json';
/** Where `coldsnap serve` has its own signalling, beside the page. */
export const SIGNALLING_FOLDER = 'signal';
export const MAX_ICE_SERVERS = 8;
export const STUN_URL = /^stuns?:([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?$/i;
export const TURN_URL = /^turns?:([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(\?transport=(udp|tcp))?$/i;
const FETCH_TIMEOUT_MS = 8000;

const IceServer = v.pipe(
  v.object({
    urls: v.union([v.string(), v.array(v.string())]),
    username: v.optional(v.string()),
    credential: v.optional(v.string()),
  }),
  v.check(
    ({ urls }) => [urls].flat().every((url) => STUN_URL.test(url) || TURN_URL.test(url)),
    'Expected addresses like stun:host:3478 or turn:host:3478',
  ),
  v.check(
    ({ urls, username, credential }) =>
      Boolean(username && credential) || ![urls].flat().some((url) => TURN_URL.test(url)),
    'A TURN server needs a username and a credential',
  ),
);

export const IceServers = v.optional(v.pipe(v.array(IceServer), v.maxLength(MAX_ICE_SERVERS)), []);

export function fetchConfig(url: string | URL): Promise<Response> {
  const signal = AbortSignal.timeout(FETCH_TIMEOUT_MS);
  const ask = () => fetch(url, { cache: 'no-store', signal });
  // Browsers abort a request when any network interface changes, though the server is fine.
  return ask().catch(ask);
}

export function parseIceServers(config: unknown) {
  return v.parse(v.object({ iceServers: IceServers }), config).iceServers;
}

/** Those that a `coldsnap serve` gives out. Rejects for a stock PeerJS server, which gives none. */
export async function loadIceServers(signalling: string) {
  const { origin, pathname } = new URL(signalling);
  const url = `${origin.replace(/^ws/, 'http')}${pathname.replace(/\/?$/, '/')}${SITE_CONFIG_FILE}`;
  return parseIceServers(await (await fetchConfig(url)).json());
}
