// Gives a replay what it needs to be played: freeze tag's map, or another game's module.

import { arenaAsOf, isArenaName } from '../../level/arenas/index.ts';
import { type Log, REPLAY_EXTENSION } from '../../replay/format.ts';
import { importerOf } from '../../replay/freeze-tag/find-level.ts';
import type { Replay } from '../../replay/freeze-tag/header.ts';
import { loadReplayMap } from '../../replay/freeze-tag/load-map.ts';
import { Playback } from '../../replay/freeze-tag/playback.ts';
import type { GameReplay } from '../../replay/generic/codec.ts';
import { GamePlayback } from '../../replay/generic/playback.ts';
import type { LogPlayback } from '../../replay/playback.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { FREEZE_TAG, loadGame } from '../load-game.ts';
import { loadLevel } from '../load-level.ts';
import { UnusableInput } from '../output.ts';
import { aboutFile, isGameReplay, loadReplay, type ReplayFile } from './load.ts';

export interface PlayFlags {
  map?: string;
  name?: string;
  game?: string;
}

/** What `--map` gives for this replay, or else the map that it carries. One that holds its own arena needs none. */
function mapFor(replay: Replay, { map, name }: PlayFlags): CompiledLevel | undefined {
  const { level, simulation } = replay.header;
  if (level.data) return undefined;
  if (map === undefined || map.endsWith(REPLAY_EXTENSION)) {
    const { mapFile } = map === undefined ? replay : loadReplay(map).replay;
    return mapFile && loadReplayMap(replay, mapFile);
  }
  if (isArenaName(map) && name === undefined) return arenaAsOf(map, simulation).physics;
  return loadLevel(map, name ?? level.name, importerOf(replay.header), level.hash).physics;
}

/** The files are logs of one match, and any of them may carry its map. */
export async function playbackOpener(
  files: ReplayFile[],
  flags: PlayFlags,
): Promise<(log: Log) => LogPlayback> {
  const { game: name = FREEZE_TAG } = flags;
  const [{ path, codec, replay: first }] = files;
  const odd = files.find((file) => file.codec !== codec);
  if (odd) throw new UnusableInput(`${path} and ${odd.path} are replays of different games`);
  if (isGameReplay(first)) {
    if (name === FREEZE_TAG)
      throw new UnusableInput(`${path} is a replay of another game; give its module with --game FILE`);
    const game = await loadGame(name);
    return (log) => new GamePlayback(log as GameReplay, game);
  }
  if (name !== FREEZE_TAG) throw new UnusableInput(`${path} is a replay of freeze tag, so leave --game out`);
  let map: CompiledLevel | undefined;
  for (const file of files) map ??= aboutFile(file.path, () => mapFor(file.replay as Replay, flags));
  return (log) => new Playback(log as Replay, map);
}
