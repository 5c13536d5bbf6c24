import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { SIGNALLING_FOLDER } from '../net/peerjs/ice-servers.ts';
import { type IceSettings, iceServersOf } from './ice-servers.ts';
import { reachOf } from './reach.ts';
import { serverUrls } from './server-urls.ts';
import type { SiteConfig } from './site-config.ts';

export interface PageSettings extends IceSettings {
  maps?: { readonly names: readonly string[] };
}

/** Only a page on this machine needs the LAN address. Strangers and proxies are not told it. */
function comesFromLocalhost({ headers }: IncomingMessage): boolean {
  const url = `http://${headers.host}`;
  return !headers['x-forwarded-for'] && URL.canParse(url) && reachOf(url) === 'computer';
}

export function pageConfigRoute(server: Server, settings: PageSettings) {
  return (request: IncomingMessage, response: ServerResponse): void => {
    const [lanUrl, ...others] = comesFromLocalhost(request) ? serverUrls(server).lan : [];
    const config: SiteConfig = {
      signalling: SIGNALLING_FOLDER,
      iceServers: iceServersOf(settings),
      lanUrl,
      otherLanUrls: others.length > 0 ? others : undefined,
      maps: [...(settings.maps?.names ?? [])],
    };
    response.writeHead(200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' });
    response.end(JSON.stringify(config));
  };
}
