import type { Peer } from '../link/peer.ts';
import { BLOB_CHUNK_BYTES, type BlobKey, MAX_BLOB_RANGES, type Message } from '../wire/messages.ts';
import { type Holding, includes, PIECE_BYTES } from './pieces.ts';
import type { RoomLinks } from './room-links.ts';

const MAX_BURST_MS = 50;
const MAX_BUFFERED_BYTES = 256_000;
/** However small they are, chunks stay under the receiver's limit on messages. */
const MIN_CHUNK_MS = BLOB_CHUNK_BYTES / 10_000;

/** What one member is waiting for. It fetches one blob at a time. */
interface Order {
  readonly key: BlobKey;
  wantsOffer: boolean;
  readonly ranges: [offset: number, length: number][];
}

/** Answers other members. They set the pace, and this only caps it. */
export class Uploads {
  /** Whoever was served longest ago is first. */
  private readonly orders = new Map<Peer, Order>();
  private budgetAtMs = 0;

  constructor(
    private readonly room: RoomLinks,
    private readonly find: (key: BlobKey) => Holding | undefined,
  ) {}

  receive(peer: Peer, message: Message<'blobQuery' | 'blobRequest'>): void {
    const known = this.orders.get(peer);
    const order = known?.key === message.key ? known : { key: message.key, wantsOffer: false, ranges: [] };
    this.orders.set(peer, order);
    if (message.type === 'blobQuery') order.wantsOffer = true;
    else if (order.ranges.length > MAX_BLOB_RANGES) this.room.mesh.dropped.flood++;
    else order.ranges.push(...message.ranges);
  }

  update(maxBytesPerMs: number): void {
    const { orders } = this;
    const { time, mesh } = this.room;
    this.budgetAtMs = Math.max(this.budgetAtMs, time.nowMs - MAX_BURST_MS);
    // An order that is put back goes to the end, where this loop comes to it again.
    for (const [peer, order] of orders) {
      if (this.budgetAtMs > time.nowMs) return;
      if (!mesh.peers.includes(peer)) orders.delete(peer);
      else if (peer.link.bufferedBytes <= MAX_BUFFERED_BYTES) {
        orders.delete(peer);
        this.budgetAtMs += Math.max(this.answer(peer, order) / maxBytesPerMs, MIN_CHUNK_MS);
        if (order.ranges.length > 0) orders.set(peer, order);
      }
    }
  }

  /** Sends one message, and returns how many of the blob's bytes were in it. */
  private answer(peer: Peer, order: Order): number {
    const { key, ranges } = order;
    const holding = this.find(key);
    if (holding && order.wantsOffer) {
      order.wantsOffer = false;
      peer.sendReliably({ type: 'blobOffer', key, total: holding.bytes.length, held: holding.held });
      return 0;
    }
    const [offset, length] = ranges.shift() ?? [0, 0];
    const bytes = holding && read(holding, offset, length);
    if (bytes) peer.sendReliably({ type: 'blobChunk', key, offset, bytes });
    else {
      ranges.length = 0;
      peer.sendReliably({ type: 'blobMissing', key });
    }
    return bytes?.length ?? 0;
  }
}

function read({ bytes, held }: Holding, offset: number, length: number): Uint8Array | undefined {
  const isHeld = [offset, offset + length - 1].every((at) => includes(held, Math.floor(at / PIECE_BYTES)));
  return isHeld && offset + length <= bytes.length ? bytes.subarray(offset, offset + length) : undefined;
}
