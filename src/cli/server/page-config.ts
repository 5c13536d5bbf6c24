import { createHmac, randomBytes } from 'node:crypto';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { reachOf } from '../../net/peerjs/reach.ts';
import { SIGNALLING_FOLDER, type SiteConfig } from '../../net/peerjs/site-config.ts';
import { serverUrls } from './server-urls.ts';

/** A page fetches new credentials well within this time, for as long as its room is open. */
const TURN_CREDENTIAL_SECONDS = 3600;

type TurnLogin = { username: string; credential: string };

export interface PageSettings {
  stun: string[];
  turn?: { urls: string[]; login: { secret: string } | TurnLogin };
  maps?: { readonly names: readonly string[] };
}

/** coturn's `use-auth-secret` scheme: the name carries its expiry, and the password signs the name. */
function shortLivedLogin(secret: string): TurnLogin {
  const expiry = Math.floor(Date.now() / 1000) + TURN_CREDENTIAL_SECONDS;
  const username = `${expiry}:${randomBytes(6).toString('hex')}`;
  return { username, credential: createHmac('sha1', secret).update(username).digest('base64') };
}

function iceServers({ stun, turn }: PageSettings): SiteConfig['iceServers'] {
  const servers: SiteConfig['iceServers'] = stun.length > 0 ? [{ urls: stun }] : [];
  if (!turn) return servers;
  const { urls, login } = turn;
  return [...servers, { urls, ...('secret' in login ? shortLivedLogin(login.secret) : login) }];
}

/** Only a page on this machine needs the LAN address. Strangers and proxies are not told it. */
function comesFromLocalhost({ headers }: IncomingMessage): boolean {
  const url = `http://${headers.host}`;
  return !headers['x-forwarded-for'] && URL.canParse(url) && reachOf(url) === 'computer';
}

export function pageConfigRoute(server: Server, settings: PageSettings) {
  return (request: IncomingMessage, response: ServerResponse): void => {
    const config: SiteConfig = {
      signalling: SIGNALLING_FOLDER,
      iceServers: iceServers(settings),
      lanUrl: comesFromLocalhost(request) ? serverUrls(server).lan[0] : undefined,
      maps: [...(settings.maps?.names ?? [])],
    };
    response.writeHead(200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' });
    response.end(JSON.stringify(config));
  };
}
