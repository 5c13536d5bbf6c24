import { once } from 'node:events';
import { createServer, type Server, STATUS_CODES } from 'node:http';
import compression from 'compression';
import express, { type ErrorRequestHandler } from 'express';
import { MapError } from '../level/quake/limits.ts';
import { MAP_LIST_FILE } from '../level/quake/map-list.ts';
import { SITE_CONFIG_FILE } from '../net/peerjs/ice-servers.ts';
import { mapDownloads } from './map-downloads.ts';
import type { MapFolder } from './map-folder.ts';
import { levelShots, mapList, SHOT_EXTENSION } from './map-list.ts';
import { type PageSettings, pageConfigRoute } from './page-config.ts';
import { mountSignalling, type SignallingOptions } from './signalling.ts';
import { MAPS_FOLDER } from './site-config.ts';
import { siteFiles } from './site-files.ts';

/** A request has no body here, so one that takes longer than this to arrive is only holding a socket. */
const REQUEST_TIMEOUT_MS = 15_000;
/** Node looks for such requests only this often. */
const TIMEOUT_CHECK_MS = 250;
/** A download that nobody reads is dropped. */
const IDLE_TIMEOUT_MS = 60_000;
/** How long downloads may go on after the order to stop. */
const SHUTDOWN_GRACE_MS = 3000;

/** Freeze tag's. Another site may need what they forbid, such as WebAssembly or inline styles. */
const SECURITY_HEADERS = {
  'Content-Security-Policy': [
    "default-src 'self'",
    "img-src 'self' data: blob:",
    "connect-src 'self' data: blob:",
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'self'",
  ].join('; '),
  // A page's address holds its room code.
  'Referrer-Policy': 'no-referrer',
};

interface ServerSettings extends PageSettings, SignallingOptions {
  host?: string;
  port: number;
  siteFolder: string;
  /** The folder holds the user's own site, and not a build of freeze tag. */
  isOwnSite?: boolean;
  maps?: MapFolder;
}

/** Express's own error page shows a stack trace. It knows an error handler by its four parameters. */
const plainError: ErrorRequestHandler = (error, _request, response, _next) => {
  if (response.headersSent) response.destroy();
  else if (error instanceof MapError) response.status(422).type('text').send(error.message);
  else response.sendStatus(STATUS_CODES[error.status] ? error.status : 500);
};

/** Serves the game, its config, its maps, its signalling and its relay on one port. Rejects if it cannot listen. */
export async function startServer(
  settings: ServerSettings,
): Promise<{ server: Server; stop(): Promise<void> }> {
  const { siteFolder, isOwnSite, trustProxy = false } = settings;
  const app = express().disable('x-powered-by').set('query parser', false);
  const server = createServer(
    {
      requestTimeout: REQUEST_TIMEOUT_MS,
      headersTimeout: REQUEST_TIMEOUT_MS,
      connectionsCheckingInterval: TIMEOUT_CHECK_MS,
    },
    app,
  );
  server.setTimeout(IDLE_TIMEOUT_MS);
  const signalling = mountSignalling(server, settings);

  app.use((_, response, next) => {
    response.set({ 'X-Content-Type-Options': 'nosniff', ...(!isOwnSite && SECURITY_HEADERS) });
    next();
  });
  // It is read from the disk, so that a rebuild shows at once, and its files come before the server's own routes.
  if (isOwnSite) app.use(compression(), express.static(siteFolder, { dotfiles: 'ignore' }));
  app.get('/health', (_, response) => {
    response.set('Cache-Control', 'no-store').json({ ok: true, ...signalling.counts() });
  });
  app.get(`/${SITE_CONFIG_FILE}`, pageConfigRoute(server, settings));
  if (settings.maps) {
    app.get(`/${MAPS_FOLDER}/:name.pk3`, mapDownloads(settings.maps, trustProxy));
    app.get(`/${MAPS_FOLDER}/${MAP_LIST_FILE}`, mapList(settings.maps));
    app.get(`/${MAPS_FOLDER}/:name${SHOT_EXTENSION}`, levelShots(settings.maps));
  }
  if (!isOwnSite) app.get('*', siteFiles(siteFolder));
  app.use((_, response) => response.sendStatus(404));
  app.use(plainError);
  await once(server.listen({ host: settings.host, port: settings.port }), 'listening');

  function stop(): Promise<void> {
    signalling.close();
    setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS).unref();
    return new Promise((resolve) => server.close(() => resolve()));
  }
  return { server, stop };
}
