// The public API of `coldsnap/replay`.

export type { Difference } from '../replay/codec.ts';
export type { ReplayDiff } from '../replay/diff.ts';
export { REPLAY_LIMITS, ReplayError, type ReplayProblem, type SeatNames } from '../replay/format.ts';
export type { Replay, ReplayHeader } from '../replay/freeze-tag/header.ts';
export {
  diffReplays,
  readReplay,
  replayToLines,
  type VerifyOptions,
  verifyReplay,
} from '../replay/freeze-tag/index.ts';
export { loadReplayMap } from '../replay/freeze-tag/load-map.ts';
export { Playback } from '../replay/freeze-tag/playback.ts';
export { type MatchDetails, Recorder } from '../replay/freeze-tag/recorder.ts';
export type { GameHeader, GameReplay } from '../replay/generic/codec.ts';
export {
  diffGameReplays,
  gameReplayToLines,
  readGameReplay,
  recordRoom,
  verifyGameReplay,
} from '../replay/generic/index.ts';
export { GamePlayback } from '../replay/generic/playback.ts';
export type { RoomRecording } from '../replay/record-room.ts';
export type { Verdict } from '../replay/verify.ts';
export type { TextOptions } from '../replay/write-text.ts';
