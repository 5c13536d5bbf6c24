// The public API of `coldsnap/replay`.

export { type GameHeader, type GameReplay, gameReplayToLines, readGameReplay } from './any-game/format.ts';
export { diffGameReplays, GamePlayback, verifyGameReplay } from './any-game/playback.ts';
export { type RoomRecording, recordRoom } from './any-game/record-room.ts';
export { diffReplays } from './diff.ts';
export type { Difference, ReplayDiff } from './diff-logs.ts';
export {
  REPLAY_LIMITS,
  type Replay,
  ReplayError,
  type ReplayHeader,
  type ReplayProblem,
  type SeatNames,
} from './format.ts';
export { loadReplayMap } from './load-map.ts';
export { Playback } from './playback.ts';
export { readReplay } from './read.ts';
export { type MatchDetails, Recorder } from './recorder.ts';
export { type Verdict, type VerifyOptions, verifyReplay } from './verify.ts';
export { replayToLines, type TextOptions } from './write-text.ts';
