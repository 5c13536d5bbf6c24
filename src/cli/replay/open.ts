// Gives a replay what it needs to be played: freeze tag's map, or another game's module.

import type { GameReplay } from '../../replay/any-game/format.ts';
import { diffGameReplays, GamePlayback } from '../../replay/any-game/playback.ts';
import { diffReplays } from '../../replay/diff.ts';
import type { Replay } from '../../replay/format.ts';
import { Playback } from '../../replay/playback.ts';
import type { Playhead } from '../../replay/playhead.ts';
import { FREEZE_TAG, loadGame } from '../load-game.ts';
import { UnusableInput } from '../output.ts';
import type { AnyDiff } from './describe.ts';
import { aboutFile, isGameReplay, type MapFlags, mapFor, type ReplayFile } from './load.ts';

interface Player {
  open(): Playhead;
  diff(other: ReplayFile, onTick: () => void): AnyDiff;
}

export async function playerFor({ path, replay }: ReplayFile, flags: MapFlags): Promise<Player> {
  const { game: name = FREEZE_TAG } = flags;
  const ofSameKind = (other: ReplayFile) => {
    if (isGameReplay(other.replay) === isGameReplay(replay)) return other.replay;
    throw new UnusableInput(`${path} and ${other.path} are replays of different games`);
  };
  if (!isGameReplay(replay)) {
    if (name !== FREEZE_TAG)
      throw new UnusableInput(`${path} is a replay of freeze tag, so leave --game out`);
    const map = aboutFile(path, () => mapFor(replay, flags));
    return {
      open: () => aboutFile(path, () => new Playback(replay, map)),
      diff(other, onTick) {
        const right = ofSameKind(other) as Replay;
        return diffReplays(replay, right, { map: map ?? mapFor(right, flags), onTick });
      },
    };
  }
  if (name === FREEZE_TAG)
    throw new UnusableInput(`${path} is a replay of another game; give its module with --game FILE`);
  const game = await loadGame(name);
  return {
    open: () => aboutFile(path, () => new GamePlayback(replay, game)),
    diff: (other, onTick) => diffGameReplays(replay, ofSameKind(other) as GameReplay, game, { onTick }),
  };
}
