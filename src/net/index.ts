export { type CommandField, type Game, MAX_SEATS, type Simulation, TICKS_PER_SECOND } from './game.ts';
export type { LinkModel } from './lab/path.ts';
export {
  type PeerReport,
  type StressFailure,
  type StressOptions,
  type StressReport,
  stress,
} from './lab/stress.ts';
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
