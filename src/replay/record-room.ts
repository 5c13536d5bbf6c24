import type { PackedPlayers } from '../net/extras.ts';
import type { AnySimulation } from '../net/game.ts';
import type { MatchView, Room } from '../net/types.ts';
import type { SeatNames, Snapshot, SnapshotReason } from './format.ts';
import type { LogWriter } from './log-writer.ts';
import { changedPlayers, extrasToJson } from './to-json.ts';

export interface RoomRecording {
  /** A whole file of the room's latest match, so far. Throws if no match has started. */
  toBytes(): Uint8Array<ArrayBuffer>;
  /** Stops listening to the room. What was recorded stays. */
  stop(): void;
}

/** What a room tells a header. */
export interface Seating {
  readonly names: SeatNames;
  readonly seated: PackedPlayers;
  readonly recordedBy: number | undefined;
}

/** The writing half of a codec, for one match. */
export interface Encoder<S> {
  readonly writer: LogWriter;
  rowOf(commands: Int32Array, humans: number): Int32Array;
  checksumOf(simulation: S, tick: number): number;
  snapshotOf(simulation: S): Snapshot;
}

export type OpenEncoder<S extends AnySimulation> = (seating: Seating, match: MatchView<S>) => Encoder<S>;

/** Of those whose bit is in `humans`. */
const namesOf = (players: PackedPlayers, humans: number): SeatNames =>
  Object.fromEntries(
    players.flatMap((player, seat) => (player && humans & (1 << seat) ? [[seat, player.name]] : [])),
  );

/** Writes down what a room confirms of one match, until it is stopped. */
export class MatchRecorder<S extends AnySimulation> {
  readonly writer: LogWriter;
  private readonly encoder: Encoder<S>;
  private readonly stops: (() => void)[];
  private players: PackedPlayers;
  private humans: number | undefined;

  constructor(
    room: Room<S>,
    private readonly match: MatchView<S>,
    open: OpenEncoder<S>,
  ) {
    const { seats, start } = match.game;
    const seat = room.me?.seat ?? seats;
    const names = namesOf(
      match.confirmedTick > 0 ? match.extrasAt(match.confirmedTick).players : start.seated,
      -1,
    );
    this.encoder = open({ names, seated: start.seated, recordedBy: seat < seats ? seat : undefined }, match);
    this.writer = this.encoder.writer;
    this.players = start.seated;
    this.stops = [
      room.on('confirmed', (simulation, tick, commands, humans) =>
        this.addTick(simulation, tick, commands, humans),
      ),
      room.on('snapshot', (simulation, tick, reason) => this.addSnapshot(simulation, tick, reason)),
    ];
  }

  addSnapshot(simulation: S, tick: number, reason: SnapshotReason): void {
    const { encoder } = this;
    this.players = [];
    this.writer.addSegment(
      tick,
      reason,
      encoder.checksumOf(simulation, tick),
      encoder.snapshotOf(simulation),
    );
  }

  stop(): void {
    for (const stop of this.stops) stop();
  }

  private addTick(simulation: S, tick: number, commands: Int32Array, humans: number): void {
    const { encoder, writer } = this;
    // A recording that began during this tick's event has it as its snapshot.
    if (tick === writer.tick) return;
    const { actions, players } = this.match.extrasAt(tick - 1);
    const changes = players === this.players ? undefined : changedPlayers(this.players, players);
    if (changes || humans !== this.humans) writer.setNames(namesOf(players, humans));
    if (changes || actions.length > 0)
      writer.addLine(
        extrasToJson({ players: changes, actions: actions.length > 0 ? [...actions] : undefined }),
      );
    this.players = players;
    this.humans = humans;
    writer.addTick(tick, encoder.checksumOf(simulation, tick), encoder.rowOf(commands, humans));
  }
}

/** Records each of a room's matches in turn, and keeps the latest. */
export function recordMatches<S extends AnySimulation>(room: Room<S>, open: OpenEncoder<S>): RoomRecording {
  const { match } = room;
  let recorder = match && new MatchRecorder(room, match, open);
  if (match && match.confirmedTick > 0) recorder?.addSnapshot(match.confirmed, match.confirmedTick, 'join');
  const stopListening = room.on('matchStart', (next) => {
    recorder?.stop();
    recorder = new MatchRecorder(room, next, open);
  });
  return {
    toBytes() {
      if (!recorder) throw new Error('There is nothing to save: no match has started in this room.');
      return recorder.writer.toBytes();
    },
    stop() {
      stopListening();
      recorder?.stop();
    },
  };
}
