// Large bytes, such as a map or a state, cross the reliable channel in chunks that the receiver asks for, from all
// members at once. Members pass on what they have so far.

import type { Peer } from '../link/peer.ts';
import { type BlobKey, MAX_BLOB_BYTES, type Message } from '../wire/messages.ts';
import { Download, type DownloadOptions } from './download.ts';
import type { Holding } from './pieces.ts';
import type { RoomLinks } from './room-links.ts';
import { Uploads } from './uploads.ts';

/** What one member sends at most, and how much a transfer may add to a round trip. */
const LOBBY_PACE = { maxBytesPerMs: 10_000, allowedDelayMs: 200 };
const MATCH_PACE = { maxBytesPerMs: 1000, allowedDelayMs: 25 };

export type BlobMessage = Message<'blobQuery' | 'blobRequest' | 'blobOffer' | 'blobMissing' | 'blobChunk'>;

interface Fetch {
  readonly download: Download;
  done(outcome: Uint8Array | Error): void;
}

export class Blobs {
  private readonly uploads: Uploads;
  /** One at a time, in order. */
  private readonly fetches: Fetch[] = [];
  private pace = LOBBY_PACE;

  constructor(
    private readonly room: RoomLinks,
    private readonly random: () => number,
    private readonly provide: (key: BlobKey) => Uint8Array | undefined,
  ) {
    this.uploads = new Uploads(room, (key) => this.find(key));
  }

  fetch(key: BlobKey, options: DownloadOptions, done: Fetch['done']): void {
    this.fetches.push({ download: new Download(key, options, this.room, this.random), done });
  }

  update(isMatchRunning: boolean): void {
    this.pace = isMatchRunning ? MATCH_PACE : LOBBY_PACE;
    this.uploads.update(this.pace.maxBytesPerMs);
    const outcome = this.fetches.at(0)?.download.update();
    if (outcome) this.fetches.shift()?.done(outcome);
  }

  receive(peer: Peer, message: BlobMessage): void {
    if (message.type === 'blobQuery' || message.type === 'blobRequest') this.uploads.receive(peer, message);
    else this.fetches.at(0)?.download.receive(peer, message, this.pace.allowedDelayMs);
  }

  close(): void {
    for (const { done } of this.fetches.splice(0)) done(new Error('The room closed.'));
  }

  private find(key: BlobKey): Holding | undefined {
    const bytes = this.provide(key);
    if (bytes && bytes.length <= MAX_BLOB_BYTES) return { bytes, held: null };
    const download = this.fetches.at(0)?.download;
    return (download?.key === key && download.pieces) || undefined;
  }
}
