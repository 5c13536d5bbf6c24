import { VirtualNetwork } from '../../src/lab/network.ts';
import { Page, type PlayerSetup } from '../../src/lab/page.ts';
import { REFERENCE_LINK } from '../../src/lab/path.ts';
import { Random } from '../../src/lab/random.ts';
import { tinyGame } from '../../src/lab/tiny-game.ts';
import { VirtualClock } from '../../src/lab/virtual-clock.ts';
import type { AnySimulation } from '../../src/net/game.ts';
import { type Contender, SEATS } from './track.ts';

const SETTLE_MS = 5000;

/** Two real rooms in a match, without the lab's referee, whose checks and history are not the netcode's cost. */
export function startRooms<S extends AnySimulation>(
  setup: PlayerSetup<S>,
  seed: number,
  beforeStart: (pages: Page<S>[]) => void,
) {
  const clock = new VirtualClock();
  const random = new Random(seed);
  const network = new VirtualNetwork(clock, random.fork(), REFERENCE_LINK);
  const pages = SEATS.map((machine) => {
    const page = new Page(network, machine, random.fork(), setup, {});
    clock.run(SETTLE_MS);
    return page;
  });
  beforeStart(pages);
  pages[0].room.start(null);
  const paths = SEATS.map((seat) => network.path(seat, 1 - seat));
  return { clock, paths, pages, ticks: () => pages.map(({ room }) => room.match?.tick ?? 0) };
}

export function coldsnap(inputDelay: number | 'auto'): Contender {
  return async (seed, onRollback) =>
    startRooms({ game: tinyGame }, seed, (pages) => {
      for (const { room } of pages) {
        let depth = 0;
        room.inputDelay = inputDelay;
        room.on('predicted', (_simulation, _tick, resimulated) => {
          if (!resimulated && depth > 0) onRollback(depth);
          depth = resimulated ? depth + 1 : 0;
        });
      }
    });
}
