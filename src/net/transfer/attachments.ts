// A state, or a run of ticks, travels compressed. If it is small it is in its message, and otherwise the message
// names a blob.

import { concatBytes } from '@noble/hashes/utils.js';
import { Deflate, deflateSync, inflateSync } from 'fflate';
import type { Peer } from '../link/peer.ts';
import type { FetchOptions } from '../types.ts';
import { type Attachment, type BlobKey, MAX_INLINE_BYTES, MAX_INLINE_SIZE } from '../wire/messages.ts';
import { Blobs } from './blobs.ts';
import type { RoomLinks } from './room-links.ts';

const QUICKLY = { level: 1 } as const;
/** In one update, which bounds the time that it spends on compression. */
const SLICE_BYTES = 128 * 1024;

type Purpose = 'snapshot' | 'evidence';

interface Reader extends FetchOptions {
  readonly signal: { readonly aborted: boolean };
  use(bytes: Uint8Array): void;
  onFailure(): void;
}

export const isInline = ({ data }: Attachment): boolean => data instanceof Uint8Array;

/** A blob that is compressed a slice at a time. */
class Offer {
  compressed: Uint8Array | undefined;
  private readonly chunks: Uint8Array[] = [];
  private readonly deflate = new Deflate(QUICKLY, (chunk) => this.chunks.push(chunk));

  constructor(
    readonly key: number,
    readonly peer: Peer,
    readonly purpose: Purpose,
    private rest: Uint8Array,
  ) {}

  compressSlice(): void {
    const isLast = this.rest.length <= SLICE_BYTES;
    this.deflate.push(this.rest.subarray(0, SLICE_BYTES), isLast);
    this.rest = isLast ? new Uint8Array() : this.rest.subarray(SLICE_BYTES);
    if (isLast) this.compressed = concatBytes(...this.chunks.splice(0));
  }
}

export class Attachments {
  readonly blobs: Blobs;
  private offers: Offer[] = [];
  private keys = 0;

  constructor(
    private readonly room: RoomLinks,
    random: () => number,
  ) {
    const provide = (key: BlobKey) => this.offers.find((offer) => offer.key === key)?.compressed;
    this.blobs = new Blobs(room, random, provide);
  }

  /** It takes the place of the peer's last for this purpose, so a peer cannot make the list grow. */
  attach(peer: Peer, purpose: Purpose, bytes: Uint8Array): Attachment {
    const size = bytes.length;
    this.withdraw(peer, purpose);
    const data = size <= MAX_INLINE_SIZE && deflateSync(bytes, QUICKLY);
    if (data && data.length <= MAX_INLINE_BYTES) return { size, data };
    this.offers.push(new Offer(++this.keys, peer, purpose, bytes));
    return { size, data: this.keys };
  }

  withdraw(peer: Peer, purpose: Purpose): void {
    this.offers = this.offers.filter((offer) => offer.peer !== peer || offer.purpose !== purpose);
  }

  /**
   * Hands over the bytes at once, or when they have come, or calls `onFailure`. `use` runs a game's code on them, so
   * whatever it throws is the sender's fault.
   */
  open(peer: Peer, { size, data }: Attachment, reader: Reader): void {
    const done = (outcome: Uint8Array | Error) => {
      if (reader.signal.aborted) return;
      if (outcome instanceof Error) return reader.onFailure();
      try {
        reader.use(inflateSync(outcome, { out: new Uint8Array(size) }));
      } catch {
        this.room.mesh.dropped.malformed++;
        reader.onFailure();
      }
    };
    if (data instanceof Uint8Array) done(data);
    else this.blobs.fetch(data, { ...reader, from: peer }, done);
  }

  update(): void {
    if (this.offers.length > 0) {
      this.offers = this.offers.filter(({ peer }) => this.room.mesh.peers.includes(peer));
      this.offers.find(({ compressed }) => !compressed)?.compressSlice();
    }
    this.blobs.update(true);
  }
}
