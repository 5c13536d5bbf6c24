import type { MatchView, Room } from '../../api/net.ts';
import { freezeTagEncoder, type MatchDetails } from '../../replay/freeze-tag/recorder.ts';
import { MatchRecorder } from '../../replay/record-room.ts';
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

/** Records the match that is starting in this room, until it ends or the page closes. */
export function recordMatch(
  room: Room<Match>,
  details: Pick<MatchDetails, 'level' | 'rules' | 'seed'>,
): Recording {
  const match = room.match as MatchView<Match>;
  let stored: StoredRecorder;
  const begin = () =>
    new MatchRecorder(room, match, (seating) => {
      stored = new StoredRecorder({ ...details, ...seating }, notify);
      return freezeTagEncoder(stored.recorder);
    });

  // These listen first, so that a tick is counted before it is stored, and goes to the right file.
  const stops = [
    room.on('confirmed', (simulation, tick) => {
      const { world } = simulation;
      if (!stored.match.isDecided || world.game.phase === Phase.MatchEnd) return stored.countTick(world);
      // The simulation's own rematch goes on in the same run of ticks, but it is another match.
      endFile();
      recorder = begin();
      recorder.addSnapshot(simulation, tick, 'join');
    }),
    room.on('matchEnd', finish),
    room.on('closed', finish),
  ];
  let recorder = begin();
  // A page that the browser keeps for the Back button may play on.
  const leave = (event: PageTransitionEvent) => (event.persisted ? stored.recorder.flush() : finish());
  addEventListener('pagehide', leave);

  function finish(): void {
    for (const stop of stops.splice(0)) stop();
    removeEventListener('pagehide', leave);
    endFile();
  }

  function endFile(): void {
    recorder.stop();
    recorder.writer.finish();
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
