import { cpSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import express from 'express';
import { ExpressPeerServer, type IConfig } from 'peer';
import { build, type InlineConfig } from 'vite';
import { WebSocketServer } from 'ws';
import type { Host } from './host.ts';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

async function buildInto(outDir: string, config: InlineConfig): Promise<string> {
  // Vitest sets NODE_ENV to `test`, which would make this a development build.
  const { NODE_ENV = 'test' } = process.env;
  process.env.NODE_ENV = 'production';
  try {
    await build({ ...config, logLevel: 'error', build: { outDir, emptyOutDir: true, ...config.build } });
  } finally {
    process.env.NODE_ENV = NODE_ENV;
  }
  return outDir;
}

/** Builds the game's site, once for a whole Vitest run, and otherwise once for the host. */
export async function buildSite(host: Host): Promise<string> {
  const site = join(process.env.COLDSNAP_TEST_RUN_FOLDER ?? host.folder, 'site');
  return existsSync(join(site, 'index.html')) ? site : buildInto(site, { root: REPOSITORY });
}

/** Builds the game's site from any checkout whose packages are installed. */
export function buildCheckout(host: Host, root: string): Promise<string> {
  return buildInto(mkdtempSync(join(host.folder, 'checkout-')), { root });
}

/** Builds some other page: any folder with an `index.html`. */
export function buildPage(host: Host, root: string, alias: Record<string, string> = {}): Promise<string> {
  const config: InlineConfig = {
    root,
    configFile: false,
    base: './',
    resolve: { alias },
    build: { minify: false },
  };
  return buildInto(mkdtempSync(join(host.folder, 'page-')), config);
}

/** Serves a folder as a plain file host would. Returns its URL, for browsers on the host. */
export async function serveFolder(host: Host, folder: string): Promise<string> {
  const files = express()
    .use(express.static(folder))
    .get('/favicon.ico', (_, response) => response.sendStatus(204));
  return `http://localhost:${await host.listen(createServer(files))}/`;
}

/** The `peer` package's own server, as a public broker runs it. `delayMs` holds up each new socket. */
export async function serveStockSignalling(host: Host, config: Partial<IConfig> = {}) {
  const sockets = new WebSocketServer({ noServer: true });
  const server = createServer();
  const peerServer = ExpressPeerServer(server, { ...config, createWebSocketServer: () => sockets });
  express().use(peerServer.on('error', () => {}));
  const port = await host.listen(server);
  /** `ids` has the id that each socket asked for. */
  const stock = { port, url: `http://${host.address}:${port}/`, delayMs: 0, ids: [] as (string | null)[] };
  server.on('upgrade', async (request, stream, head) => {
    stock.ids.push(new URL(request.url ?? '', stock.url).searchParams.get('id'));
    stream.on('error', () => {});
    await sleep(stock.delayMs);
    sockets.handleUpgrade(request, stream, head, (socket) => sockets.emit('connection', socket, request));
  });
  host.onClose(() => {
    for (const socket of sockets.clients) socket.terminate();
  });
  return stock;
}

/** Serves a copy of a built page from a plain file host, with this `config.json`. Returns its URL. */
export async function serveStaticSite(host: Host, site: string, config: object): Promise<string> {
  const copy = mkdtempSync(join(host.folder, 'static-'));
  cpSync(site, copy, { recursive: true });
  writeFileSync(join(copy, 'config.json'), JSON.stringify(config));
  return (await serveFolder(host, copy)).replace('localhost', host.address);
}

interface GameOptions {
  flags?: string[];
  env?: Record<string, string>;
  /** A built page to serve in place of the game. */
  site?: string;
  /** To bring a stopped server back at the same address. */
  port?: number;
}

/** Runs the real `coldsnap serve` on the host. `stop('SIGKILL')` crashes it. */
export async function serveGame(host: Host, options: GameOptions = {}) {
  const flags = ['--port', String(options.port ?? 0), ...(host.isolated ? [] : ['--host', host.address])];
  const server = await host.start(
    process.execPath,
    ['--import', 'tsx', 'src/cli/main.ts', 'serve', ...flags, ...(options.flags ?? [])],
    /http:\/\/[^:\s]+:(\d+)\//,
    {
      cwd: REPOSITORY,
      env: { ...process.env, COLDSNAP_SITE: options.site ?? (await buildSite(host)), ...options.env },
    },
  );
  const port = Number(server.match[1]);
  return { ...server, port, url: `http://localhost:${port}/`, lanUrl: `http://${host.address}:${port}/` };
}
