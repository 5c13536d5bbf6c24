import type { Level } from '../level/level.ts';
import type { Command } from '../sim/command.ts';
import type { Rules } from '../sim/rules.ts';
import { SIMULATION_VERSION } from '../sim/versions.ts';
import type { World } from '../sim/world.ts';
import type { ReplayHeader, SeatNames, SnapshotReason } from './format.ts';
import { clip, LogWriter, peopleIn } from './log-writer.ts';
import { FORMAT_VERSION, formatVersion } from './versions.ts';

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
}

function headerFor({ level, rules, seed, names = {}, startedAt, recordedBy }: MatchDetails): ReplayHeader {
  const { hash, data } = level.physics;
  const embedded = level.scenery.kind === 'arena' ? data : undefined;
  // The first importer goes unstated, since format 1 has no key for it.
  const importer = level.importer === 1 ? undefined : level.importer;
  return {
    version: FORMAT_VERSION,
    simulation: SIMULATION_VERSION,
    // All of it that the simulation uses, so that any number gives a header that can be read.
    seed: seed >>> 0,
    startedAt,
    recordedBy,
    names: peopleIn(names),
    rules,
    level: { name: clip(level.name), title: clip(level.title), hash, importer, data: embedded },
  };
}

/** Records freeze tag. */
export class Recorder extends LogWriter {
  /** `onChunk` gets the file piece by piece, the first at once. Every run of pieces from the first is playable. */
  constructor(match: MatchDetails, onChunk?: (chunk: Uint8Array) => void) {
    super(headerFor(match), formatVersion(), onChunk);
  }

  /** One confirmed tick: the world after the step, and the command that each seat ran, bots included. */
  recordTick(world: World, commands: readonly Command[] | Int32Array): void {
    this.addTick(world.game.tick, world.checksum(), commands);
  }

  /** Goes on from a world that was adopted rather than reached. It supersedes what was recorded from its tick on. */
  startSegment(world: World, reason: SnapshotReason): void {
    this.addSegment(world.game.tick, reason, world.checksum(), world.layout.save(world.words));
  }
}
