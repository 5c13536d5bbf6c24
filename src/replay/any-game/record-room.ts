import { toBase64 } from '@exodus/bytes/base64.js';
import type { PackedPlayers } from '../../net/extras.ts';
import type { AnySimulation } from '../../net/game.ts';
import { bytesOf, saveState } from '../../net/state/saved-state.ts';
import type { MatchView, Room } from '../../net/types.ts';
import type { SeatNames, SnapshotReason } from '../format.ts';
import { LogWriter, peopleIn } from '../log-writer.ts';
import { changedPlayers, extrasToJson } from './extras-json.ts';
import { headerToJson, layoutOf } from './format.ts';

export interface RoomRecording {
  /** A whole file of the room's latest match, so far. Throws if no match has started. */
  toBytes(): Uint8Array<ArrayBuffer>;
  /** Stops listening to the room. What was recorded stays. */
  stop(): void;
}

/** Records the ticks that a room confirms, whatever its game. It may be called in the middle of a match. */
export function recordRoom<S extends AnySimulation>(room: Room<S>): RoomRecording {
  let open: { match: MatchView<S>; writer: LogWriter; row: Int32Array; players: PackedPlayers } | undefined;

  function names(): SeatNames {
    const players = room.members.filter(
      ({ seat, present }) => present && seat !== null && seat < (room.match?.game.seats ?? 0),
    );
    return Object.fromEntries(players.map(({ seat, name }) => [seat, name]));
  }

  function begin(match: MatchView<S>): void {
    const { seats, tickRate, start } = match.game;
    const commandFields = match.game.commandFields.map(({ name, kind, bits, presses, min, max }) => ({
      name,
      kind,
      bits,
      presses,
      min,
      max,
    }));
    const game = { commandFields, seats, tickRate };
    const seat = room.me?.seat ?? seats;
    const header = headerToJson({
      game,
      ...start,
      recordedBy: seat < seats ? seat : undefined,
      names: peopleIn(names()),
    });
    const layout = layoutOf(game);
    open = {
      match,
      writer: new LogWriter(header, layout),
      row: new Int32Array(layout.rowWords),
      players: start.seated,
    };
  }

  function addTick(_simulation: S, tick: number, commands: Int32Array, humans: number): void {
    if (!open) return;
    const { match, writer, row } = open;
    const width = match.game.commandFields.length;
    const { actions, players } = match.extrasAt(tick - 1);
    const changes = players === open.players ? undefined : changedPlayers(open.players, players);
    open.players = players;
    if (changes || actions.length > 0)
      writer.addLine(
        extrasToJson({ players: changes, actions: actions.length > 0 ? [...actions] : undefined }),
      );
    row[0] = humans;
    // A game may have written its bots' commands into the other seats. They will be worked out again.
    for (let at = 0; at < commands.length; at++)
      row[at + 1] = humans & (1 << (at / width)) ? commands[at] : 0;
    writer.addTick(tick, match.checksumAt(tick) as number, row);
  }

  function addSegment(simulation: S, tick: number, reason: SnapshotReason): void {
    const snapshot = toBase64(bytesOf(saveState(simulation)));
    if (!open) return;
    open.players = [];
    open.writer.addSegment(tick, reason, open.match.checksumAt(tick) as number, snapshot);
  }

  const { match } = room;
  if (match) begin(match);
  if (match && match.confirmedTick > 0) addSegment(match.confirmed, match.confirmedTick, 'join');
  const stops = [
    room.on('matchStart', begin),
    room.on('confirmed', addTick),
    room.on('snapshot', addSegment),
    room.on('change', () => room.match === open?.match && open.writer.setNames(names())),
  ];
  return {
    toBytes() {
      if (!open) throw new Error('There is nothing to save: no match has started in this room.');
      return open.writer.toBytes();
    },
    stop() {
      for (const stop of stops) stop();
    },
  };
}
