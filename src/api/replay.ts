// The public API of `coldsnap/replay`.

export {
  type GameHeader,
  type GameReplay,
  gameReplayToLines,
  readGameReplay,
} from '../replay/any-game/format.ts';
export { diffGameReplays, GamePlayback, verifyGameReplay } from '../replay/any-game/playback.ts';
export { type RoomRecording, recordRoom } from '../replay/any-game/record-room.ts';
export { diffReplays } from '../replay/diff.ts';
export type { Difference, ReplayDiff } from '../replay/diff-logs.ts';
export {
  REPLAY_LIMITS,
  type Replay,
  ReplayError,
  type ReplayHeader,
  type ReplayProblem,
  type SeatNames,
} from '../replay/format.ts';
export { loadReplayMap } from '../replay/load-map.ts';
export { Playback } from '../replay/playback.ts';
export { readReplay } from '../replay/read.ts';
export { type MatchDetails, Recorder } from '../replay/recorder.ts';
export { type Verdict, type VerifyOptions, verifyReplay } from '../replay/verify.ts';
export { replayToLines, type TextOptions } from '../replay/write-text.ts';
