// The binary form's framing. A chunk's head has a CRC of its own, so that a damaged length is never
// mistaken for a file that was cut short.

import { deflateSync, strToU8 } from 'fflate';
import { crc32, joinBytes, viewOf } from '../level/bytes.ts';
import { type Block, REPLAY_LIMITS, ReplayError, type RowLayout } from './format.ts';

/** As in PNG, the high bit and the line ending show up a transfer that took the file for text. */
export const SIGNATURE = strToU8('\x89COLDSNAP\r\n\x1a', true);

export const ChunkKind = { Json: 0x4a, Ticks: 0x54, Map: 0x4d } as const;

const Head = { Kind: 0, Length: 1, BodyCrc: 5, HeadCrc: 9, Size: 13 } as const;
const TicksBody = { FirstTick: 0, TickCount: 4, ChecksumCount: 6, Checksums: 8 } as const;
/** A tick, counted from the block's first, and the world's checksum there. */
const ChecksumEntry = { Tick: 0, Checksum: 2, Size: 6 } as const;

/** All of a file's JSON, even if deflating made it larger. No block of ticks comes near it. */
const LONGEST_BODY = 2 * REPLAY_LIMITS.jsonBytes;

export type TickChecksum = [tick: number, checksum: number];

export function frameChunk(kind: number, body: Uint8Array): Uint8Array {
  const head = new Uint8Array(Head.Size);
  const view = viewOf(head);
  view.setUint8(Head.Kind, kind);
  view.setUint32(Head.Length, body.length);
  view.setUint32(Head.BodyCrc, crc32(body));
  view.setUint32(Head.HeadCrc, crc32(head.subarray(0, Head.HeadCrc)));
  return joinBytes([head, body]);
}

/** Where the header of a binary replay ends. */
export function firstChunkEnd(file: Uint8Array): number {
  return SIGNATURE.length + Head.Size + viewOf(file).getUint32(SIGNATURE.length + Head.Length);
}

export interface Chunk {
  kind: number;
  body: Uint8Array;
  /** Where its head starts in the file. */
  at: number;
}

/** Cuts the bytes after the signature into chunks as they arrive, and checks their CRCs. */
export class ChunkSplitter {
  /** Where the chunk that is being read starts in the file. */
  at = SIGNATURE.length;
  private readonly head = new Uint8Array(Head.Size);
  private body: Uint8Array | undefined;
  private filled = 0;

  constructor(private readonly onChunk: (chunk: Chunk) => void) {}

  get isInsideChunk(): boolean {
    return this.filled > 0 || this.body !== undefined;
  }

  push(piece: Uint8Array): void {
    for (let used = 0; ; ) {
      const target = this.body ?? this.head;
      const part = piece.subarray(used, used + target.length - this.filled);
      target.set(part, this.filled);
      used += part.length;
      this.filled += part.length;
      if (this.filled < target.length) return;
      this.filled = 0;
      if (this.body) this.endBody(this.body);
      else this.endHead();
    }
  }

  private endHead(): void {
    this.check(this.head.subarray(0, Head.HeadCrc), Head.HeadCrc);
    const length = viewOf(this.head).getUint32(Head.Length);
    if (length > LONGEST_BODY)
      throw new ReplayError('too-large', `the chunk at byte ${this.at} is larger than any chunk can be`);
    this.body = new Uint8Array(length);
  }

  private endBody(body: Uint8Array): void {
    this.check(body, Head.BodyCrc);
    this.onChunk({ kind: this.head[Head.Kind], body, at: this.at });
    this.at += Head.Size + body.length;
    this.body = undefined;
  }

  private check(bytes: Uint8Array, place: number): void {
    if (crc32(bytes) === viewOf(this.head).getUint32(place)) return;
    throw new ReplayError('damaged', `the file is damaged: the chunk at byte ${this.at} fails its CRC`);
  }
}

export const jsonBytes = (value: object): Uint8Array => strToU8(JSON.stringify(value));

export const deflatedChunk = (json: Uint8Array): Uint8Array => frameChunk(ChunkKind.Json, deflateSync(json));

export const jsonChunk = (value: object): Uint8Array => deflatedChunk(jsonBytes(value));

export function ticksChunk(block: Block, checksums: readonly TickChecksum[]): Uint8Array {
  const lead = new Uint8Array(TicksBody.Checksums + checksums.length * ChecksumEntry.Size);
  const view = viewOf(lead);
  view.setUint32(TicksBody.FirstTick, block.firstTick);
  view.setUint16(TicksBody.TickCount, block.tickCount);
  view.setUint16(TicksBody.ChecksumCount, checksums.length);
  for (const [index, [tick, checksum]] of checksums.entries()) {
    const at = TicksBody.Checksums + index * ChecksumEntry.Size;
    view.setUint16(at + ChecksumEntry.Tick, tick - block.firstTick);
    view.setUint32(at + ChecksumEntry.Checksum, checksum);
  }
  return frameChunk(ChunkKind.Ticks, joinBytes([lead, block.packed]));
}

export function readTicksBody(
  body: Uint8Array,
  layout: RowLayout,
): { block: Block; checksums: TickChecksum[] } {
  const view = viewOf(body);
  const count = body.length < TicksBody.Checksums ? 0 : view.getUint16(TicksBody.ChecksumCount);
  const packedAt = TicksBody.Checksums + count * ChecksumEntry.Size;
  if (packedAt > body.length) throw new ReplayError('invalid', 'it is too short for what it lists');
  const firstTick = view.getUint32(TicksBody.FirstTick);
  const checksums = Array.from({ length: count }, (_, index): TickChecksum => {
    const at = TicksBody.Checksums + index * ChecksumEntry.Size;
    return [firstTick + view.getUint16(at + ChecksumEntry.Tick), view.getUint32(at + ChecksumEntry.Checksum)];
  });
  const tickCount = view.getUint16(TicksBody.TickCount);
  return { block: { firstTick, tickCount, packed: body.subarray(packedAt), layout }, checksums };
}
