import * as v from 'valibot';

export const SITE_CONFIG_FILE = 'config.json';
/** Where `coldsnap serve` has its own signalling, beside the page. */
export const SIGNALLING_FOLDER = 'signal';
/** Each offered map is `NAME.pk3` in this folder, beside the page. */
export const MAPS_FOLDER = 'maps';
export const MAX_OFFERED_MAPS = 1000;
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

const IceServers = v.optional(v.pipe(v.array(IceServer), v.maxLength(MAX_ICE_SERVERS)), []);

/** Strict, or a misspelt `iceServers` would show only as friends who cannot connect. */
const SiteConfig = v.strictObject({
  /** A PeerJS server's URL, which may be relative to the page. */
  signalling: v.pipe(v.string(), v.trim(), v.nonEmpty()),
  iceServers: IceServers,
  /** The page's address for other machines, given to a page that was opened on localhost. */
  lanUrl: v.optional(v.pipe(v.string(), v.url())),
  /** The same on the machine's other networks, which the lobby offers too. */
  otherLanUrls: v.optional(v.array(v.pipe(v.string(), v.url()))),
  maps: v.optional(v.pipe(v.array(v.string()), v.maxLength(MAX_OFFERED_MAPS)), []),
});

export type SiteConfig = v.InferOutput<typeof SiteConfig>;

function describe(issues: v.InferIssue<typeof SiteConfig>[]): string {
  // A misspelt key is a missing one too, and the misspelling is the cause.
  const issue = issues.find(({ expected }) => expected === 'never') ?? issues[0];
  const path = v.getDotPath(issue);
  if (path === null) return `its top level is wrong. ${issue.message}`;
  if (issue.type !== 'strict_object') return `${path} is wrong. ${issue.message}`;
  const keys = Object.keys(SiteConfig.entries);
  return keys.includes(path) ? `${path} is missing` : `${path} is not one of its keys: ${keys.join(', ')}`;
}

/** Checks a config, and makes its `signalling` absolute. Throws an error that names the bad setting. */
export function parseSiteConfig(json: unknown, pageUrl: string): SiteConfig {
  const result = v.safeParse(SiteConfig, json);
  if (!result.success) throw new Error(describe(result.issues));
  try {
    return { ...result.output, signalling: new URL(result.output.signalling, pageUrl).href };
  } catch {
    throw new Error('signalling is wrong. Expected a URL');
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const where = (error as Error).message.replace(/\s+/g, ' ');
    throw new Error(`it must be plain JSON, with no comments or trailing commas. ${where}`);
  }
}

function fetchConfig(url: string | URL): Promise<Response> {
  const signal = AbortSignal.timeout(FETCH_TIMEOUT_MS);
  const ask = () => fetch(url, { cache: 'no-store', signal });
  // Browsers abort a request when any network interface changes, though the server is fine.
  return ask().catch(ask);
}

/** Fetches the config beside the page. Rejects, within seconds, with a message fit to show. */
export async function loadSiteConfig(pageUrl: string): Promise<SiteConfig> {
  const response = await fetchConfig(new URL(SITE_CONFIG_FILE, pageUrl)).catch(() => {
    throw new Error('The server that this page came from does not answer.');
  });
  try {
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return parseSiteConfig(parseJson(await response.text()), pageUrl);
  } catch (error) {
    throw new Error(
      `This site's ${SITE_CONFIG_FILE} cannot be used: ${(error as Error).message.replace(/\.$/, '')}.`,
    );
  }
}

export function parseIceServers(config: unknown): SiteConfig['iceServers'] {
  return v.parse(v.object({ iceServers: IceServers }), config).iceServers;
}

/** Those that a `coldsnap serve` gives out. Rejects for a stock PeerJS server, which gives none. */
export async function loadIceServers(signalling: string): Promise<SiteConfig['iceServers']> {
  const { origin, pathname } = new URL(signalling);
  const url = `${origin.replace(/^ws/, 'http')}${pathname.replace(/\/?$/, '/')}${SITE_CONFIG_FILE}`;
  return parseIceServers(await (await fetchConfig(url)).json());
}

export function offeredMapUrl(name: string, pageUrl: string): string {
  return new URL(`${MAPS_FOLDER}/${encodeURIComponent(name)}.pk3`, pageUrl).href;
}
