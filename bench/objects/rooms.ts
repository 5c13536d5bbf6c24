// What a frame costs in a whole room of two, on a link that makes each peer roll back 8 ticks on every frame.

import type * as Net from '../../src/api/net.ts';
import { microsToRun, race, type Spread } from '../timing.ts';
import { windOf } from './game.ts';
import { WORLDS } from './worlds.ts';

export type Library = Pick<typeof Net, 'createMemoryNetwork' | 'createRoom' | 'joinRoom' | 'defineGame'>;

const FRAME_MS = 1000 / 60;
const ROUND_TRIP_MS = 250;
const FRAMES = 32;

/** Starts a match, and returns what plays some more of it and gives the time of each peer's frames. */
function startMatch(library: Library, game: Net.Game<Net.AnySimulation>) {
  const network = library.createMemoryNetwork({ link: { roundTripMs: ROUND_TRIP_MS } });
  const rooms: Net.Room<Net.AnySimulation>[] = [];
  const frame = () => {
    network.run(FRAME_MS);
    return rooms.map((room) => microsToRun(() => room.update()));
  };
  for (const [seat, enter] of [library.createRoom, library.joinRoom].entries()) {
    const room = enter(network.createTransport(), {
      version: 'bench',
      name: `${seat}`,
      now: network.now,
      random: network.random,
      loadGame: () => game,
      readCommand: (command, tick) => command.set([windOf(seat, tick)]),
    });
    room.inputDelay = 0;
    rooms.push(room);
    while (room.phase === 'connecting') frame();
  }
  rooms[0].start(null);
  while (rooms.some(({ match, closeReason }) => !closeReason && (match?.confirmedTick ?? 0) < 20)) frame();
  return () => {
    const micros = Array.from({ length: FRAMES }, frame).flat();
    if (rooms.some((room) => room.closeReason || room.stats().desyncs > 0))
      throw new Error('The match went wrong.');
    return micros;
  };
}

/** By world, and then by library. */
export function compareRooms(
  libraries: Record<string, Library>,
  worlds: string[],
): Record<string, Record<string, Spread>> {
  const contenders = (create: (typeof WORLDS)[keyof typeof WORLDS]) =>
    Object.entries(libraries).map(([name, library]) => [
      name,
      startMatch(library, create(library.defineGame)),
    ]);
  return Object.fromEntries(
    Object.entries(WORLDS)
      .filter(([world]) => worlds.includes(world))
      .map(([world, create]) => [world, race(Object.fromEntries(contenders(create)))]),
  );
}
