import { MEGABYTE } from '../level/bytes.ts';
import type { Level } from '../level/level.ts';
import type { Command } from '../sim/command.ts';
import type { Rules } from '../sim/rules.ts';
import { SIMULATION_VERSION } from '../sim/versions.ts';
import type { World } from '../sim/world.ts';
import { BlockWriter } from './block.ts';
import { joinBytes, jsonChunk, SIGNATURE, type TickChecksum, ticksChunk } from './chunk.ts';
import {
  FORMAT_NAME,
  REPLAY_LIMITS,
  type ReplayHeader,
  type SeatNames,
  type SnapshotReason,
} from './format.ts';
import { FORMAT_VERSION } from './versions.ts';

/** Four a second cost 1.4 kB a minute, and place a fault within a quarter of a second. */
const TICKS_PER_CHECKSUM = 15;
/** Room kept under the limits for what one call and the end mark can still write. */
const SPARE = { chunks: 4, bytes: MEGABYTE };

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

function clip(name: string): string {
  return name.slice(0, REPLAY_LIMITS.nameLength);
}

function peopleIn(names: Readonly<SeatNames>): SeatNames {
  return Object.fromEntries(
    Object.entries(names).flatMap(([seat, name]) => (name ? [[seat, clip(name)]] : [])),
  );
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

/** Writes a match down as its ticks are confirmed. At the format's limits it ends the file and ignores the rest. */
export class Recorder {
  /** The world's tick after the last recorded commands. */
  tick = 0;
  isFinished = false;
  private readonly chunks: Uint8Array[] = [];
  private readonly onChunk?: (chunk: Uint8Array) => void;
  private readonly block = new BlockWriter();
  private readonly used = { ticks: 0, segments: 1, bytes: 0 };
  private checksums: TickChecksum[] = [];
  private checksum = 0;
  private names: SeatNames;

  /** `onChunk` gets the file piece by piece, the first at once. Every run of pieces from the first is playable. */
  constructor(match: MatchDetails, onChunk?: (chunk: Uint8Array) => void) {
    this.onChunk = onChunk;
    this.names = peopleIn(match.names ?? {});
    const header = jsonChunk({ format: FORMAT_NAME, ...headerFor(match) });
    this.write(joinBytes([SIGNATURE, header]));
  }

  /** One confirmed tick: the world after the step, and the command that each seat ran, bots included. */
  recordTick(world: World, commands: readonly Command[] | Int32Array): void {
    if (!this.hasRoom()) return;
    if (world.game.tick !== this.tick + 1) {
      throw new RangeError(`tick ${world.game.tick} cannot follow tick ${this.tick} without a new segment`);
    }
    this.tick++;
    this.used.ticks++;
    this.checksum = world.checksum();
    this.block.add(commands);
    if (this.tick % TICKS_PER_CHECKSUM === 0) this.checksums.push([this.tick, this.checksum]);
    if (this.block.isFull) this.flush();
  }

  /** The people who are playing from the next tick on, by seat. Only what has changed is written. */
  setNames(names: Readonly<SeatNames>): void {
    const before = this.names;
    this.names = peopleIn(names);
    const seats = Object.keys({ ...before, ...this.names }).map(Number);
    const changed = seats.filter((seat) => before[seat] !== this.names[seat]);
    if (changed.length === 0 || !this.hasRoom()) return;
    this.flush();
    const changes = Object.fromEntries(changed.map((seat) => [seat, this.names[seat] ?? null]));
    this.write(jsonChunk({ tick: this.tick, names: changes }));
  }

  /** Goes on from a world that was adopted rather than reached. It supersedes what was recorded from its tick on. */
  startSegment(world: World, reason: SnapshotReason): void {
    if (++this.used.segments > REPLAY_LIMITS.segments) this.finish();
    if (!this.hasRoom()) return;
    this.flush();
    this.tick = world.game.tick;
    const snapshot = world.layout.save(world.words);
    const line = { tick: this.tick, segment: reason, names: this.names, checksum: world.checksum() };
    this.write(jsonChunk({ ...line, snapshot }));
  }

  /** Writes the ticks that are waiting for their chunk to fill. */
  flush(): void {
    if (this.block.tickCount === 0) return;
    if (this.tick % TICKS_PER_CHECKSUM !== 0) this.checksums.push([this.tick, this.checksum]);
    this.write(ticksChunk(this.block.take(this.tick), this.checksums));
    this.checksums = [];
  }

  /** Writes the end mark, without which a file counts as cut short. */
  finish(): void {
    if (this.isFinished) return;
    this.flush();
    this.isFinished = true;
    this.write(this.endMark());
  }

  /** A whole file of the match so far. Recording can go on afterwards. */
  toBytes(): Uint8Array<ArrayBuffer> {
    this.flush();
    return joinBytes(this.isFinished ? this.chunks : [...this.chunks, this.endMark()]);
  }

  private endMark(): Uint8Array {
    return jsonChunk({ tick: this.tick, end: true });
  }

  private hasRoom(): boolean {
    const isFull =
      this.used.ticks >= REPLAY_LIMITS.ticks ||
      this.used.bytes + SPARE.bytes >= REPLAY_LIMITS.fileBytes ||
      this.chunks.length + SPARE.chunks >= REPLAY_LIMITS.chunks;
    if (isFull) this.finish();
    return !this.isFinished;
  }

  private write(chunk: Uint8Array): void {
    this.chunks.push(chunk);
    this.used.bytes += chunk.length;
    this.onChunk?.(chunk);
  }
}
