import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { openMapFolder } from '../../src/cli/map-folder.ts';
import { startServer } from '../../src/server/server.ts';
import { serverUrls } from '../../src/server/server-urls.ts';

export const SCRIPT = 'console.log("brr");\n'.repeat(500);

const FILES = {
  'site/index.html': '<!doctype html><meta property="og:image" content="./preview.jpg" />',
  'site/assets/game-abc123.js': SCRIPT,
  'maps/broken.bsp': 'IBSP.\0\0\0'.padEnd(200, '\0'),
  'maps/notes.txt': 'private',
  'secret.txt': 'private',
};

/** The real server on loopback, with a stand-in site and one broken map. */
export async function startTestServer(settings = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'coldsnap-server-'));
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const siteFolder = join(folder, 'site');
  const { server, stop } = await startServer({
    host: '127.0.0.1',
    port: 0,
    siteFolder,
    maps: openMapFolder(join(folder, 'maps')),
    stun: [],
    trustProxy: true,
    relay: true,
    ...settings,
  });
  return {
    url: serverUrls(server).local,
    close: () => stop().then(() => rmSync(folder, { recursive: true })),
  };
}
