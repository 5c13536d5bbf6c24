// The public API of `coldsnap/replay`.

export { type Difference, diffReplays, type ReplayDiff } from './diff.ts';
export {
  REPLAY_LIMITS,
  type Replay,
  ReplayError,
  type ReplayHeader,
  type ReplayProblem,
  type SeatNames,
} from './format.ts';
export { Playback } from './playback.ts';
export { readReplay } from './read.ts';
export { type MatchDetails, Recorder } from './recorder.ts';
export { type Verdict, type VerifyOptions, verifyReplay } from './verify.ts';
export { replayToLines, type TextOptions } from './write-text.ts';
