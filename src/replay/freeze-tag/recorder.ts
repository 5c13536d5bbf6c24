import type { Level } from '../../level/level.ts';
import type { PackedPlayers } from '../../net/extras.ts';
import { COMMAND_FIELDS, type Command, ROW_WORDS } from '../../sim/command.ts';
import type { Match } from '../../sim/match.ts';
import type { Rules } from '../../sim/rules.ts';
import { SIMULATION_VERSION } from '../../sim/versions.ts';
import type { World } from '../../sim/world.ts';
import { FORMAT_VERSION, type SeatNames, type SnapshotReason } from '../format.ts';
import { clipName, LogWriter } from '../log-writer.ts';
import type { Encoder } from '../record-room.ts';
import { formatVersion, layoutOf } from './versions.ts';

export interface MatchDetails {
  level: Level;
  rules: Rules;
  seed: number;
  /** The people in the match, by seat. The other seats are bots'. */
  names?: Readonly<SeatNames>;
  /** An ISO 8601 time. */
  startedAt?: string;
  /** The seat of the peer that keeps this log. */
  recordedBy?: number;
  /** @internal */
  seated?: PackedPlayers;
}

function levelToJson({ name, title, importer, scenery, physics: { hash, data } }: Level) {
  const embedded = scenery.kind === 'arena' ? data : undefined;
  return { name: clipName(name), title: clipName(title), hash, importer, data: embedded };
}

function rowOf(commands: readonly Command[]): Int32Array {
  const row = new Int32Array(ROW_WORDS);
  let at = 0;
  for (const command of commands) for (const { name } of COMMAND_FIELDS) row[at++] = command[name];
  return row;
}

/** Records freeze tag. */
export class Recorder extends LogWriter {
  /** `onChunk` gets the file piece by piece, the first at once. Every run of pieces from the first is playable. */
  constructor({ level, rules, ...match }: MatchDetails, onChunk?: (chunk: Uint8Array) => void) {
    // All of the seed that the simulation uses, so that any number gives a header that can be read.
    const header = { ...match, version: FORMAT_VERSION, seed: match.seed >>> 0, names: match.names ?? {} };
    const own = { simulation: SIMULATION_VERSION, rules, level: levelToJson(level) };
    super(header, own, layoutOf(formatVersion()), onChunk);
  }

  /** One confirmed tick: the world after the step, and the command that each seat ran, bots included. */
  recordTick(world: World, commands: readonly Command[] | Int32Array): void {
    this.addTick(
      world.game.tick,
      world.checksum(),
      commands instanceof Int32Array ? commands : rowOf(commands),
    );
  }

  /** Goes on from a world that was adopted rather than reached. It supersedes what was recorded from its tick on. */
  startSegment(world: World, reason: SnapshotReason): void {
    this.addSegment(world.game.tick, reason, world.checksum(), world.layout.save(world.words));
  }
}

/** The bots' commands are recorded and their memory is not, so a replay outlives any change to them. */
export const freezeTagEncoder = (writer: Recorder): Encoder<Match> => ({
  writer,
  rowOf: (commands) => commands,
  checksumOf: ({ world }) => world.checksum(),
  snapshotOf: ({ world }) => world.layout.save(world.words),
});
