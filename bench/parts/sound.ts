import { fileURLToPath } from 'node:url';
import { ARENA_NAMES } from '../../src/level/arenas/index.ts';
import { buildPage, launchBrowser, openPage, serveFolder } from '../../tests/support/index.ts';
import { table } from '../markdown.ts';
import { definePart, measureRows } from '../part.ts';
import { type Loudness, QUIET_LUFS } from '../sound/loudness.ts';
import type { Scene } from '../sound/page.ts';

const SECONDS = 90;
const SCENES: Record<string, Omit<Scene, 'seconds'>> = {
  ...Object.fromEntries(ARENA_NAMES.map((arena) => [`${arena}, 3v3`, { arena, teamSize: 3 }])),
  'station, 1v1': { arena: 'station', teamSize: 1 },
  'rink, 1v1': { arena: 'rink', teamSize: 1 },
  'rink, 4v4, at full volume': { arena: 'rink', teamSize: 4, volume: 1 },
  'the menu': { arena: 'station', teamSize: 1, isMenu: true },
};

export default definePart({
  title: 'Loudness',
  needs: ['chromium'],
  async measure({ pick, quick, ...options }) {
    const host = await options.host();
    const url = await serveFolder(
      host,
      await buildPage(host, fileURLToPath(new URL('../sound', import.meta.url))),
    );
    const browser = await launchBrowser(host);
    return measureRows(pick(SCENES), async (scene) => {
      const page = await openPage(browser, url);
      await page.waitForFunction('window.render');
      const loudness = await page.evaluate(
        `render(${JSON.stringify({ ...scene, seconds: quick ? 5 : SECONDS })})`,
      );
      await page.close();
      return loudness as Loudness;
    });
  },
  describe: (figures) => [
    `${SECONDS} s of a match of bots, heard from behind one of them at the default volume. The game's own audio graph is rendered
    offline in Chromium, and measured as ITU-R BS.1770 says. Near silence is a block of 0.4 s under ${QUIET_LUFS} LUFS. Play aims at -20 LUFS.`,
    table('', figures, {
      LUFS: (row) => row.lufs.toFixed(1),
      'peak, dBFS': (row) => row.peakDecibels.toFixed(1),
      'near silence': (row) => `${Math.round(100 * row.quietShare)}%`,
    }),
  ],
  problem: (figures) =>
    Object.values(figures).some(({ peakDecibels }) => peakDecibels >= 0) && 'The sound clips.',
});
