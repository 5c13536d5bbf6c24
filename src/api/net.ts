export type { Hazard } from '../lab/hazards.ts';
export { createMemoryNetwork, type MemoryNetwork, type MemoryNetworkOptions } from '../lab/memory-network.ts';
export type { LinkModel } from '../lab/path.ts';
export type { ScriptedPlayer } from '../lab/scripted-player.ts';
export { stress } from '../lab/stress.ts';
export type { StressOptions } from '../lab/stress-options.ts';
export type { StressFailure } from '../lab/stress-run.ts';
export type { PeerReport, StressReport } from '../lab/stress-totals.ts';
export { type SyncTestOptions, type SyncTestReport, syncTest } from '../lab/sync-test.ts';
export { fromWord, toWord } from '../net/command-fields.ts';
export {
  type ActionContext,
  type DataSimulation,
  type DefinedGame,
  defineGame,
  type GameContext,
  type GameDefinition,
  type Input,
} from '../net/define-game.ts';
export { EffectFilter } from '../net/effect-filter.ts';
export type {
  Action,
  AnySimulation,
  CommandField,
  EngineSimulation,
  Game,
  MatchStart,
  Player,
  Simulation,
  StepContext,
} from '../net/game.ts';
export { MAX_LOCAL_PLAYERS } from '../net/game.ts';
export { acos, asin, atan, atan2, cos, exp, hypot, log, pow, sin, tan } from '../net/maths.ts';
export { MAX_SPECTATORS } from '../net/membership/seating.ts';
export { type OpenRoomOptions, openRoom } from '../net/peerjs/open-room.ts';
export {
  createPeerJsTransport,
  type PeerJsOptions,
  type SignallingState,
} from '../net/peerjs/peerjs-transport.ts';
export { runRoom } from '../net/peerjs/run-room.ts';
export { type KeptSeat, SeatKeeper } from '../net/peerjs/seat-keeper.ts';
export { createRoom, joinRoom, soloRoom } from '../net/room.ts';
export { createRoomCode, parseRoomCode } from '../net/room-code.ts';
export type { FieldValue } from '../net/state/fields.ts';
export type { ClaimOutcome, DialFailure, DialTarget, Link, Transport } from '../net/transport.ts';
export type {
  CloseReason,
  DesyncReport,
  MatchView,
  Member,
  Room,
  RoomEvents,
  RoomOptions,
  RoomStats,
  SnapshotReason,
  StartOptions,
} from '../net/types.ts';
export { MAX_CHAT_LENGTH, MAX_NAME_LENGTH } from '../net/wire/messages.ts';
export * as fixed from './fixed.ts';
