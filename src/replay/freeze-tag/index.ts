// The replay stack, with freeze tag's codec.

import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { inOneGo } from '../../sim/in-one-go.ts';
import { diffLogs, type ReplayDiff } from '../diff.ts';
import { readLog } from '../read.ts';
import { type Verdict, verifyPlayback } from '../verify.ts';
import { logToLines, type TextOptions } from '../write-text.ts';
import { freezeTagCodec } from './codec.ts';
import type { Replay } from './header.ts';
import { Playback } from './playback.ts';

export interface VerifyOptions {
  /** Needed for a replay of an imported map. */
  map?: CompiledLevel;
  /** Called after every tick. */
  onTick?(playback: Playback): void;
}

/** Reads either form of a replay. Throws a `ReplayError` for a file that cannot be played. */
export const readReplay = (file: Uint8Array | string): Replay => readLog(freezeTagCodec, file);

/** The replay as JSON Lines, without their line endings. Superseded ticks are kept. */
export const replayToLines = (replay: Replay, options?: TextOptions): Generator<string> =>
  logToLines(freezeTagCodec, replay, options);

/** Resimulates a replay to its end, and compares its checksums. */
export const verifyReplay = (replay: Replay, { map, onTick }: VerifyOptions = {}): Verdict =>
  verifyPlayback(new Playback(replay, map), onTick);

/** Finds where two logs of one match part, over the ticks that both hold. */
export const diffReplays = (left: Replay, right: Replay, { map, onTick }: VerifyOptions = {}): ReplayDiff =>
  inOneGo(diffLogs(freezeTagCodec, left, right, (replay) => new Playback(replay, map), onTick));
