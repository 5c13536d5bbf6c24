import type { Room } from '../../net/types.ts';
import type { SeatNames } from '../../replay/format.ts';
import type { MatchDetails } from '../../replay/recorder.ts';
import type { Match } from '../../sim/match.ts';
import { Phase } from '../../sim/world.ts';
import { download } from '../ui/files.ts';
import { notify } from '../ui/notices.tsx';
import { fileNameOf } from './file-name.ts';
import { StoredRecorder } from './stored-recorder.ts';

export interface Recording {
  /** Saves the match so far as a file, with its map. It works without the browser's store. */
  download(): void;
  bytes(): Uint8Array;
  finish(): void;
}

/** `humans` has a bit for each seat that a person is playing. One who has just left keeps the name in `known`. */
function namesIn(room: Room<Match>, humans: number, known: SeatNames): SeatNames {
  for (const { seat, name } of room.members) if (seat !== null) known[seat] = name;
  return Object.fromEntries(Object.entries(known).filter(([seat]) => humans & (1 << Number(seat))));
}

/** Records the match that is starting in this room, until it ends or the page closes. */
export function recordMatch(
  room: Room<Match>,
  details: Pick<MatchDetails, 'level' | 'rules' | 'seed'>,
): Recording {
  const startRow = () => new StoredRecorder({ ...details, recordedBy: room.me?.seat ?? undefined }, notify);
  let stored = startRow();
  const known: SeatNames = {};
  /** The humans whose names have been recorded, or nothing if the names may have changed. */
  let named: number | undefined;

  const stops = [
    room.on('confirmed', ({ world }, _tick, commands, humans) => {
      // The simulation's own rematch goes on in the same run of ticks, but it is another match.
      if (stored.match.isDecided && world.game.phase !== Phase.MatchEnd) {
        stored.recorder.finish();
        stored = startRow();
        stored.recorder.startSegment(world, 'join');
        named = undefined;
        return;
      }
      if (humans !== named) stored.setNames(namesIn(room, humans, known));
      named = humans;
      stored.recordTick(world, commands);
    }),
    room.on('snapshot', ({ world }, _tick, reason) => stored.recorder.startSegment(world, reason)),
    room.on('change', () => {
      named = undefined;
    }),
    room.on('matchEnd', finish),
    room.on('closed', finish),
  ];
  // A page that the browser keeps for the Back button may play on.
  const leave = (event: PageTransitionEvent) => (event.persisted ? stored.recorder.flush() : finish());
  addEventListener('pagehide', leave);

  function finish(): void {
    for (const stop of stops.splice(0)) stop();
    removeEventListener('pagehide', leave);
    stored.recorder.finish();
  }

  return {
    download() {
      const { match, recorder } = stored;
      const file = recorder.toBytes();
      const bare = () => download(fileNameOf(match), file);
      if (details.level.scenery.kind === 'arena') bare();
      // The code that finds the map is fetched from a server that may have gone.
      else import('./match-maps.ts').then(({ downloadWithMap }) => downloadWithMap(match, file), bare);
    },
    bytes: () => stored.recorder.toBytes(),
    finish,
  };
}
