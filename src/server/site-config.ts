// Freeze tag's `config.json`, which the server writes and the page reads.

import * as v from 'valibot';
import { fetchConfig, IceServers, SITE_CONFIG_FILE } from '../net/peerjs/ice-servers.ts';

/** Each offered map is `NAME.pk3` in this folder, beside the page. */
export const MAPS_FOLDER = 'maps';
export const MAX_OFFERED_MAPS = 1000;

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

export function offeredMapUrl(name: string, pageUrl: string): string {
  return new URL(`${MAPS_FOLDER}/${encodeURIComponent(name)}.pk3`, pageUrl).href;
}
