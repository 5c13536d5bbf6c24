export { type CommandField, type Game, MAX_SEATS, type Simulation, TICKS_PER_SECOND } from './game.ts';
export type { LinkModel } from './lab/path.ts';
export { stress } from './lab/stress.ts';
export type { StressOptions } from './lab/stress-options.ts';
export type { StressFailure } from './lab/stress-run.ts';
export type { PeerReport, StressReport } from './lab/stress-totals.ts';
export { type SyncTestOptions, type SyncTestReport, syncTest } from './lab/sync-test.ts';
export { createPeerJsTransport, type PeerJsOptions } from './peerjs/index.ts';
export { createRoom, joinRoom, soloRoom } from './room.ts';
export { createRoomCode, parseRoomCode } from './room-code.ts';
export type { ClaimOutcome, DialFailure, DialTarget, Link, Transport } from './transport.ts';
export type {
  CloseReason,
  DesyncReport,
  MatchView,
  Member,
  Room,
  RoomEvents,
  RoomOptions,
  RoomStats,
} from './types.ts';
