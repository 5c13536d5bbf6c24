import { AWAY_MS } from '../durations.ts';
import type { Peer } from '../link/peer.ts';
import type { FetchOptions } from '../types.ts';
import type { BlobKey, Message } from '../wire/messages.ts';
import { includes, Pieces } from './pieces.ts';
import type { RoomLinks } from './room-links.ts';
import { Source } from './source.ts';

/** How long to go on asking, when everyone says that they lack the blob. */
const NOBODY_MS = 2 * AWAY_MS;
/** How long to wait for more of it otherwise, as for an owner whose page is reloading. */
const STALLED_MS = 60_000;

export interface DownloadOptions extends FetchOptions {
  /** The only member to ask. */
  readonly from?: Peer;
}

/** One blob, fetched from every member who has any of it. */
export class Download {
  /** Null until a member has said how large it is. */
  pieces: Pieces | null = null;
  private readonly sources = new Map<Peer, Source>();
  private progressAtMs: number | null = null;
  private hasLostMember = false;

  constructor(
    readonly key: BlobKey,
    private readonly options: DownloadOptions,
    private readonly room: RoomLinks,
    private readonly random: () => number,
  ) {}

  /** Returns the outcome, once there is one. */
  update(): Uint8Array | Error | null {
    const { pieces } = this;
    const { awakeMs } = this.room.time;
    if (this.options.signal?.aborted) return new Error('The download was cancelled.');
    if (pieces && pieces.receivedBytes === pieces.bytes.length) return pieces.bytes;
    this.progressAtMs ??= awakeMs;
    this.findSources();
    if (pieces) this.request(pieces);
    const nobodyHasIt =
      !pieces && !this.hasLostMember && [...this.sources.values()].every((it) => it.lacksAll);
    const isOver =
      awakeMs - this.progressAtMs > (nobodyHasIt ? NOBODY_MS : STALLED_MS) ||
      (this.options.from && this.sources.size === 0);
    return isOver ? new Error('Nobody in the room could send the file.') : null;
  }

  receive(
    peer: Peer,
    message: Message<'blobOffer' | 'blobMissing' | 'blobChunk'>,
    allowedDelayMs: number,
  ): void {
    const source = this.sources.get(peer);
    const { nowMs, awakeMs } = this.room.time;
    if (!source || message.key !== this.key) return;
    if (message.type === 'blobMissing') source.hearMissing(nowMs);
    else if (message.type === 'blobOffer') {
      if (!this.pieces) this.begin(message.total);
      if (message.total === this.pieces?.bytes.length) source.hearOffer(message.held, nowMs);
      else source.hearMissing(nowMs);
    } else if (source.hearChunk(message.offset, nowMs, allowedDelayMs)) {
      if (!this.pieces?.store(message.offset, message.bytes)) return;
      this.progressAtMs = awakeMs;
      this.options.onProgress?.(this.pieces.receivedBytes, this.pieces.bytes.length);
    }
  }

  private begin(totalBytes: number): void {
    this.pieces = new Pieces(totalBytes, this.random);
    if (totalBytes === 0) this.options.onProgress?.(0, 0);
  }

  private findSources(): void {
    const { room, sources, pieces } = this;
    for (const [peer, source] of sources) {
      if (room.mesh.peers.includes(peer)) continue;
      if (pieces) source.release(pieces);
      sources.delete(peer);
      this.hasLostMember = true;
    }
    if (room.roomState?.members.some(({ presence }) => presence === 'away')) this.hasLostMember = true;
    for (const peer of room.mesh.peers) {
      // Until it is in step, a member may not know that we are one, and would drop the question.
      const isSource = this.options.from ? peer === this.options.from : room.isInStep(peer);
      if (isSource && !sources.has(peer)) sources.set(peer, new Source(peer, this.key));
      if (room.isReached(peer)) sources.get(peer)?.query(room.time.nowMs);
    }
  }

  /** The fastest members choose first. */
  private request(pieces: Pieces): void {
    const { nowMs } = this.room.time;
    const ready = [...this.sources]
      .filter(([peer, source]) => source.review(pieces, nowMs) && this.room.isReached(peer))
      .map(([, source]) => source)
      .sort((a, b) => b.window.bytes - a.window.bytes);
    const partial = ready.filter(({ held }) => held !== null);
    const isRare = (piece: number) => !partial.some(({ held }) => includes(held, piece));
    for (const source of ready) source.request(pieces, isRare, nowMs);
  }
}
