import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSite, type Host, launchBrowser, serveGame } from '../../tests/support/index.ts';
import { createRoom, openUndrawnGame, startMatch } from '../../tests/support/players.ts';
import { definePart } from '../part.ts';

const BUDGET_BYTES = 450_000;

async function pathsFetchedToPlay(host: Host): Promise<string[]> {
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
  return [...paths];
}

export default definePart({
  title: 'Download',
  needs: ['chromium'],
  async measure({ host }) {
    const site = await buildSite(await host());
    const files = (await pathsFetchedToPlay(await host()))
      .map((path) => ({ path, bytes: gzipSync(readFileSync(join(site, path)), { level: 9 }).length }))
      .sort((a, b) => b.bytes - a.bytes);
    return { bytes: files.reduce((sum, { bytes }) => sum + bytes, 0), files };
  },
  problem: ({ bytes, files }) =>
    bytes > BUDGET_BYTES &&
    ['The download is over its budget:', ...files.map((file) => `${file.bytes}\t${file.path}`)].join('\n'),
  describe: ({ bytes }) => [
    `From the title screen into a match, Chromium fetches ${(bytes / 1000).toFixed(1)} kB gzipped, of
    ${BUDGET_BYTES / 1000} allowed. The service worker stores the rest afterwards. \`--json\` lists the files.`,
  ],
});
