// The replay stack, with the codec of any `Game`. Each function is as freeze tag's of the like name.

import type { AnySimulation, Game } from '../../net/game.ts';
import type { FieldValue } from '../../net/state/fields.ts';
import type { Room } from '../../net/types.ts';
import { inOneGo } from '../../sim/in-one-go.ts';
import { diffLogs, type ReplayDiff } from '../diff.ts';
import { readLog } from '../read.ts';
import { type RoomRecording, recordMatches } from '../record-room.ts';
import { type Verdict, verifyPlayback } from '../verify.ts';
import { logToLines, type TextOptions } from '../write-text.ts';
import { type GameReplay, genericCodec } from './codec.ts';
import { genericEncoder } from './encoder.ts';
import { GamePlayback } from './playback.ts';

interface Options<S extends AnySimulation> {
  /** Called after every tick. */
  onTick?(playback: GamePlayback<S>): void;
}

/** Records the ticks that a room confirms, whatever its game. It may be called in the middle of a match. */
export const recordRoom = <S extends AnySimulation>(room: Room<S>): RoomRecording =>
  recordMatches(room, genericEncoder);

export const readGameReplay = (file: Uint8Array | string): GameReplay => readLog(genericCodec, file);

export const gameReplayToLines = (replay: GameReplay, options?: TextOptions): Generator<string> =>
  logToLines(genericCodec, replay, options);

export const verifyGameReplay = <S extends AnySimulation>(
  replay: GameReplay,
  game: Game<S>,
  { onTick }: Options<S> = {},
): Verdict => verifyPlayback(new GamePlayback(replay, game), onTick);

export const diffGameReplays = <S extends AnySimulation>(
  left: GameReplay,
  right: GameReplay,
  game: Game<S>,
  { onTick }: Options<S> = {},
): ReplayDiff<FieldValue> =>
  inOneGo(diffLogs(genericCodec, left, right, (replay) => new GamePlayback(replay, game), onTick));
