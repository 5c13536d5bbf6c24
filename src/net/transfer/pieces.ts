import { BLOB_CHUNK_BYTES } from '../wire/messages.ts';

/** The unit in which members say what they hold, and in which a download is shared out among them. */
export const PIECE_BYTES = BLOB_CHUNK_BYTES;

/** A bit for each piece, or null for all of them. */
export type PieceSet = Uint8Array | null;

export function includes(set: PieceSet, piece: number): boolean {
  return set === null || (set[piece >> 3] & (1 << (piece & 7))) !== 0;
}

/** What one member can send of a blob. */
export interface Holding {
  readonly bytes: Uint8Array;
  readonly held: PieceSet;
}

/** A blob that is being put together. Each piece fills from its start. */
export class Pieces implements Holding {
  readonly bytes: Uint8Array;
  readonly held: Uint8Array;
  receivedBytes = 0;
  /** Where each piece's missing bytes begin. */
  private readonly nextOffsets: number[];
  /** Asked of nobody. Each member takes them in another order, so that they have pieces to swap. */
  private readonly unclaimed: number[] = [];

  constructor(totalBytes: number, random: () => number) {
    const count = Math.ceil(totalBytes / PIECE_BYTES);
    this.bytes = new Uint8Array(totalBytes);
    this.held = new Uint8Array(Math.ceil(count / 8));
    this.nextOffsets = Array.from({ length: count }, (_, piece) => piece * PIECE_BYTES);
    for (let piece = 0; piece < count; piece++)
      this.unclaimed.splice(Math.floor(random() * (piece + 1)), 0, piece);
  }

  /** The range of a piece that has not arrived. */
  missing(piece: number): { offset: number; end: number } {
    return { offset: this.nextOffsets[piece], end: Math.min((piece + 1) * PIECE_BYTES, this.bytes.length) };
  }

  /** Takes the first piece that nobody has been asked for, and that passes the test. */
  claim(fits: (piece: number) => boolean): number | undefined {
    const at = this.unclaimed.findIndex((piece) => fits(piece) && !includes(this.held, piece));
    return at < 0 ? undefined : this.unclaimed.splice(at, 1)[0];
  }

  release(piece: number): void {
    if (!includes(this.held, piece)) this.unclaimed.unshift(piece);
  }

  /** Returns whether any of it was new. */
  store(chunkOffset: number, chunk: Uint8Array): boolean {
    const piece = Math.floor(chunkOffset / PIECE_BYTES);
    const { offset, end } = this.missing(piece);
    const chunkEnd = chunkOffset + chunk.length;
    if (!(chunkOffset <= offset && offset < chunkEnd && chunkEnd <= end)) return false;
    this.bytes.set(chunk, chunkOffset);
    this.receivedBytes += chunkEnd - offset;
    this.nextOffsets[piece] = chunkEnd;
    if (chunkEnd === end) this.held[piece >> 3] |= 1 << (piece & 7);
    return true;
  }
}
