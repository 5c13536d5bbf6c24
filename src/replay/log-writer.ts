import { joinBytes, MEGABYTE } from '../level/bytes.ts';
import { BlockWriter } from './block.ts';
import { deflatedChunk, jsonBytes, jsonChunk, SIGNATURE, type TickChecksum, ticksChunk } from './chunk.ts';
import {
  type LogHeader,
  REPLAY_LIMITS,
  type RowLayout,
  type SeatNames,
  type Snapshot,
  type SnapshotReason,
} from './format.ts';
import { headerToJson } from './to-json.ts';

/** Four a second cost 1.4 kB a minute, and place a fault within a quarter of a second. */
const TICKS_PER_CHECKSUM = 15;
/** Room kept under the limits for what one call and the end mark can still write. */
const SPARE = { chunks: 4, bytes: MEGABYTE };

export const clipName = (name: string): string => name.slice(0, REPLAY_LIMITS.nameLength);

function peopleIn(names: Readonly<SeatNames>): SeatNames {
  return Object.fromEntries(
    Object.entries(names).flatMap(([seat, name]) => (name ? [[seat, clipName(name)]] : [])),
  );
}

/** Writes a match down as its ticks are confirmed. At the format's limits it ends the file and ignores the rest. */
export class LogWriter {
  /** The world's tick after the last recorded commands. */
  tick = 0;
  isFinished = false;
  /** @internal Everyone who has been named so far. */
  readonly people = new Set<string>();
  private readonly chunks: Uint8Array[] = [];
  private readonly onChunk?: (chunk: Uint8Array) => void;
  private readonly block: BlockWriter;
  private readonly used = { ticks: 0, segments: 1, bytes: 0, jsonBytes: 0 };
  private checksums: TickChecksum[] = [];
  private checksum = 0;
  private names: SeatNames;

  /** @internal `own` has the keys that the game adds to the header. */
  constructor(header: LogHeader, own: object, layout: RowLayout, onChunk?: (chunk: Uint8Array) => void) {
    this.onChunk = onChunk;
    this.block = new BlockWriter(layout);
    this.names = peopleIn(header.names);
    const json = jsonBytes({ ...headerToJson(header), names: this.names, ...own });
    this.used.jsonBytes = json.length;
    this.write(joinBytes([SIGNATURE, deflatedChunk(json)]));
  }

  /** @internal */
  addTick(tick: number, checksum: number, row: Int32Array): void {
    if (!this.hasRoom()) return;
    if (tick !== this.tick + 1)
      throw new RangeError(`tick ${tick} cannot follow tick ${this.tick} without a new segment`);
    this.tick++;
    this.used.ticks++;
    this.checksum = checksum;
    this.block.add(row);
    if (this.tick % TICKS_PER_CHECKSUM === 0) this.checksums.push([this.tick, this.checksum]);
    if (this.block.isFull) this.flush();
  }

  /** The people who are playing from the next tick on, by seat. Only what has changed is written. */
  setNames(names: Readonly<SeatNames>): void {
    const before = this.names;
    this.names = peopleIn(names);
    for (const name of Object.values(this.names)) this.people.add(name as string);
    const seats = Object.keys({ ...before, ...this.names }).map(Number);
    const changed = seats.filter((seat) => before[seat] !== this.names[seat]);
    if (changed.length === 0 || !this.hasRoom()) return;
    this.flush();
    const changes = Object.fromEntries(changed.map((seat) => [seat, this.names[seat] ?? null]));
    this.writeJson({ tick: this.tick, names: changes });
  }

  /** @internal Adds a line about the step from the present tick. */
  addLine(line: object): void {
    if (!this.hasRoom()) return;
    this.flush();
    this.writeJson({ tick: this.tick, ...line });
  }

  /** @internal */
  addSegment(tick: number, reason: SnapshotReason, checksum: number, snapshot: Snapshot): void {
    if (++this.used.segments > REPLAY_LIMITS.segments) this.finish();
    if (!this.hasRoom()) return;
    this.flush();
    if (this.writeJson({ tick, segment: reason, names: this.names, checksum, snapshot })) this.tick = tick;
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

  /** Ends the file instead, if a reader would refuse so much JSON. */
  private writeJson(line: object): boolean {
    const json = jsonBytes(line);
    this.used.jsonBytes += json.length;
    if (this.used.jsonBytes + SPARE.bytes > REPLAY_LIMITS.jsonBytes) this.finish();
    else this.write(deflatedChunk(json));
    return !this.isFinished;
  }

  private write(chunk: Uint8Array): void {
    this.chunks.push(chunk);
    this.used.bytes += chunk.length;
    this.onChunk?.(chunk);
  }
}
