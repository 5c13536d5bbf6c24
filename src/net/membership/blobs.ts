// Large files, such as maps, cross the reliable channel in chunks that the receiver asks for. The sender
// paces them, because both channels share one congestion window and commands must not queue behind a map.

import type { Peer } from '../link/peer.ts';
import type { FetchOptions } from '../types.ts';
import { BLOB_CHUNK_BYTES, MAX_BLOB_BYTES, MAX_BLOB_KEY_LENGTH, type Message } from '../wire/messages.ts';
import type { Roster } from './roster.ts';

/** About 1 MB in flight fills a fast link at a 150 ms round trip. */
const WINDOW_CHUNKS = 64;
const MAX_QUEUED_CHUNKS = 12 * WINDOW_CHUNKS;
const LOBBY_PACE = { bytesPerMs: 10_000, bufferedBytes: 256_000 };
const MATCH_PACE = { bytesPerMs: 1000, bufferedBytes: BLOB_CHUNK_BYTES };
const MAX_BURST_MS = 50;
/** A source that sends nothing for this long is passed over. */
const STALL_MS = 15_000;
const NO_SOURCE_MS = 10_000;

interface Download {
  readonly key: string;
  readonly options: FetchOptions;
  readonly tried: Set<Peer>;
  source: Peer | undefined;
  bytes: Uint8Array | null;
  received: number;
  requested: number;
  progressAtMs: number;
  resolve(bytes: Uint8Array): void;
  reject(error: Error): void;
}

export class Blobs {
  private readonly roster: Roster;
  private readonly provide: (key: string) => Uint8Array | undefined;
  /** One at a time, in order. */
  private readonly downloads: Download[] = [];
  private uploads: { peer: Peer; key: string; offset: number }[] = [];
  private budgetAtMs = 0;

  constructor(roster: Roster, provide: (key: string) => Uint8Array | undefined) {
    this.roster = roster;
    this.provide = provide;
  }

  fetch(key: string, options: FetchOptions): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      if (key.length > MAX_BLOB_KEY_LENGTH)
        throw new RangeError(`A key has at most ${MAX_BLOB_KEY_LENGTH} characters.`);
      const progress = { bytes: null, received: 0, requested: 0, progressAtMs: this.roster.time.awakeMs };
      this.downloads.push({
        key,
        options,
        tried: new Set(),
        source: undefined,
        ...progress,
        resolve,
        reject,
      });
    });
  }

  update(isMatchRunning: boolean): void {
    if (this.uploads.length > 0) this.upload(isMatchRunning ? MATCH_PACE : LOBBY_PACE);
    if (this.downloads.length > 0) this.download(this.downloads[0]);
  }

  receive(peer: Peer, message: Message<'blobRequest' | 'blobChunk' | 'blobMissing'>): void {
    const download = this.downloads.at(0);
    if (message.type === 'blobRequest') {
      if (this.uploads.length >= MAX_QUEUED_CHUNKS) this.roster.mesh.dropped.flood++;
      else this.uploads.push({ peer, key: message.key, offset: message.offset });
    } else if (download?.source === peer && download.key === message.key) {
      if (message.type === 'blobMissing') download.source = undefined;
      else if (message.offset === download.received) this.store(download, message);
    }
  }

  close(): void {
    while (this.downloads.length > 0) this.finish()?.reject(new Error('The room closed.'));
  }

  private upload(pace: typeof LOBBY_PACE): void {
    const { time, mesh } = this.roster;
    this.budgetAtMs = Math.max(this.budgetAtMs, time.nowMs - MAX_BURST_MS);
    this.uploads = this.uploads.filter(({ peer, key, offset }) => {
      if (!mesh.peers.includes(peer)) return false;
      if (this.budgetAtMs > time.nowMs || peer.link.bufferedBytes > pace.bufferedBytes) return true;
      const blob = this.provide(key);
      if (!blob || blob.length > MAX_BLOB_BYTES) peer.sendReliably({ type: 'blobMissing', key });
      else {
        const bytes = blob.subarray(offset, offset + BLOB_CHUNK_BYTES);
        peer.sendReliably({ type: 'blobChunk', key, offset, total: blob.length, bytes });
        this.budgetAtMs += bytes.length / pace.bytesPerMs;
      }
      return false;
    });
  }

  private download(download: Download): void {
    const { time, mesh } = this.roster;
    const idleMs = time.awakeMs - download.progressAtMs;
    if (download.options.signal?.aborted) {
      this.finish()?.reject(new Error('The download was cancelled.'));
      return;
    }
    if (!download.source || !mesh.peers.includes(download.source) || idleMs > STALL_MS)
      this.changeSource(download);
    if (!download.source) {
      if (idleMs > NO_SOURCE_MS) this.finish()?.reject(new Error('Nobody in the room could send the file.'));
      return;
    }
    const end = Math.min(download.bytes?.length ?? 1, download.received + WINDOW_CHUNKS * BLOB_CHUNK_BYTES);
    for (; download.requested < end; download.requested += BLOB_CHUNK_BYTES) {
      download.source.sendReliably({ type: 'blobRequest', key: download.key, offset: download.requested });
    }
  }

  private changeSource(download: Download): void {
    const { roster } = this;
    const isFit = (peer?: Peer) => peer?.isWorking && roster.isWithUs(peer) && !download.tried.has(peer);
    download.source = [roster.reachCoordinator(), ...roster.mesh.peers].find(isFit);
    if (!download.source) return;
    download.tried.add(download.source);
    download.requested = download.received;
    download.progressAtMs = roster.time.awakeMs;
  }

  private store(download: Download, { total, bytes }: Message<'blobChunk'>): void {
    download.bytes ??= new Uint8Array(total);
    if (
      total !== download.bytes.length ||
      bytes.length !== Math.min(BLOB_CHUNK_BYTES, total - download.received)
    ) {
      download.source = undefined;
      return;
    }
    download.bytes.set(bytes, download.received);
    download.received += bytes.length;
    download.progressAtMs = this.roster.time.awakeMs;
    download.options.onProgress?.(download.received, total);
    if (download.received === total) this.finish()?.resolve(download.bytes);
  }

  private finish(): Download | undefined {
    const finished = this.downloads.shift();
    if (this.downloads.length > 0) this.downloads[0].progressAtMs = this.roster.time.awakeMs;
    return finished;
  }
}
