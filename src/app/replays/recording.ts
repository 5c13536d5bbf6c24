import type { Room } from '../../net/types.ts';
import type { SeatNames } from '../../replay/format.ts';
import type { MatchDetails } from '../../replay/recorder.ts';
import type { Match } from '../../sim/match.ts';
import { download } from '../ui/files.ts';
import { notify } from '../ui/notices.tsx';
import { fileNameOf } from './file-name.ts';
import { StoredRecorder } from './stored-recorder.ts';

export interface Recording {
  /** Saves the match so far as a file. It works without the browser's store. */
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
  const stored = new StoredRecorder({ ...details, recordedBy: room.me?.seat ?? undefined }, notify);
  const { recorder } = stored;
  const known: SeatNames = {};
  /** The humans whose names have been recorded, or nothing if the names may have changed. */
  let named: number | undefined;

  const stops = [
    room.on('confirmed', ({ world }, _tick, commands, humans) => {
      if (humans !== named) stored.setNames(namesIn(room, humans, known));
      named = humans;
      stored.recordTick(world, commands);
    }),
    room.on('snapshot', ({ world }, _tick, reason) => recorder.startSegment(world, reason)),
    room.on('change', () => {
      named = undefined;
    }),
    room.on('matchEnd', finish),
    room.on('closed', finish),
  ];
  // A page that the browser keeps for the Back button may play on.
  const leave = (event: PageTransitionEvent) => (event.persisted ? recorder.flush() : finish());
  addEventListener('pagehide', leave);

  function finish(): void {
    for (const stop of stops.splice(0)) stop();
    removeEventListener('pagehide', leave);
    recorder.finish();
  }

  return {
    download: () => download(fileNameOf(stored.match), recorder.toBytes()),
    bytes: () => recorder.toBytes(),
    finish,
  };
}
