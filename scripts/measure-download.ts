// Plays from the title screen into a match in Chromium, and adds up what was fetched, gzipped.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSite, Host, lacks, launchBrowser, serveGame } from '../tests/support/index.ts';
import { createRoom, openUndrawnGame, startMatch } from '../tests/support/players.ts';

const BUDGET_BYTES = 450_000;

async function pathsFetchedToPlay(host: Host): Promise<Set<string>> {
  const paths = new Set<string>();
  const { url } = await serveGame(host);
  const page = await openUndrawnGame(await launchBrowser(host), url, {
    prepare: (blank) =>
      blank.on('request', (request) => {
        if (request.url().startsWith(url)) paths.add(request.url().slice(url.length) || 'index.html');
      }),
  });
  await createRoom(page);
  await startMatch([page]);
  return paths;
}

if (lacks('chromium')) process.exit(1);
const host = await Host.open();
try {
  const site = await buildSite(host);
  const files = [...(await pathsFetchedToPlay(host))]
    .map((path) => ({ path, bytes: gzipSync(readFileSync(join(site, path)), { level: 9 }).length }))
    .sort((a, b) => b.bytes - a.bytes);
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const { path, bytes } of [
    ...files,
    { path: `in all, of ${BUDGET_BYTES / 1000} allowed`, bytes: total },
  ]) {
    console.log(`${(bytes / 1000).toFixed(1).padStart(6)} kB  ${path}`);
  }
  if (total > BUDGET_BYTES) process.exitCode = 1;
} finally {
  await host.close();
}
