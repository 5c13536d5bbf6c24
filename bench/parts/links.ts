import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type StressOptions, stress } from '../../src/api/net.ts';
import { loadTrace } from '../../src/cli/load-trace.ts';
import { tinyGame } from '../../src/lab/tiny-game.ts';
import { isWeak } from '../../src/lab/weak-link.ts';
import type { AnySimulation } from '../../src/net/game.ts';
import { percent, table } from '../markdown.ts';
import { definePart, measureRows } from '../part.ts';

type Setting = Partial<StressOptions<AnySimulation>>;

const CLEAN_LINK = { roundTripMs: 60, jitterMs: 0, lossPercent: 0 };
const ROOMS: Setting[] = [{ peers: 2 }, { peers: 8 }, { peers: 8, weakPeer: 'host' }];

function recordedLinks(folder: string | undefined): [string, Setting][] {
  if (!folder) {
    console.error('COLDSNAP_TRACES is not set, so recorded links are left out.');
    return [];
  }
  const names = new Set(readdirSync(folder).flatMap((file) => /^(.+)\.up(\.gz)?$/.exec(file)?.[1] ?? []));
  return [...names].map((name) => [name, { trace: loadTrace(join(folder, name)) }]);
}

function measure(setting: Setting) {
  const { peers, failures } = stress({
    game: tinyGame,
    ...setting,
    link: { ...CLEAN_LINK, ...setting.link },
  });
  if (failures.length > 0) throw new Error(`Seed ${failures[0].seed} failed: ${failures[0].reason}`);
  // Where every link is alike, the row is about whoever fared worst.
  const worst = peers.reduce((a, b) => (b.ignoredShare > a.ignoredShare ? b : a));
  const weak = isWeak(setting) ? peers[setting.weakPeer === 'host' ? 0 : peers.length - 1] : worst;
  const others = peers.filter((peer) => peer !== weak);
  return {
    ...weak,
    othersIgnoredShare: Math.max(...others.map(({ ignoredShare }) => ignoredShare)),
    othersDeepestRollback: Math.max(...others.map(({ deepestRollback }) => deepestRollback)),
  };
}

type Rooms = ReturnType<typeof measure>[];
const each = (cell: (room: Rooms[number]) => string | number) => (rooms: Rooms) => rooms.map(cell).join(', ');

export default definePart({
  title: 'Bad links',
  measure({ pick, quick, runs }) {
    const links: Record<string, Setting> = {
      ...Object.fromEntries(recordedLinks(process.env.COLDSNAP_TRACES)),
      '256 kbit/s up, 2 Mbit/s down': { uplinkKbit: 256, downlinkKbit: 2000 },
      '300 ms and 20% loss, for everyone': { link: { roundTripMs: 300, jitterMs: 20, lossPercent: 20 } },
    };
    const size = { seconds: quick ? 10 : 120, runs: runs(1) };
    return measureRows(pick(links), (link) => ROOMS.map((room) => measure({ ...size, ...link, ...room })));
  },
  describe: (figures) => [
    `One player is behind a recording of a mobile network, or a thin link, for two minutes of one seed. All other round trips are
    60 ms. Each cell is for a guest among 2, a guest among 8, and the host of 8. Dark is the time within gaps of over 500 ms, and
    ignored is the share of ticks that were confirmed without a player's command. The recordings are Mahimahi's, by the method of
    Winstein, Sivaraman and Balakrishnan (NSDI 2013), from the folder that \`COLDSNAP_TRACES\` names.`,
    table('link', figures, {
      dark: ([room]) => percent(room.darkShare),
      ignored: each((room) => percent(room.ignoredShare)),
      'a bot has the seat': each((room) => percent(room.botShare)),
      'others ignored': each((room) => percent(room.othersIgnoredShare)),
      "others' deepest rollback": each((room) => room.othersDeepestRollback),
    }),
  ],
});
