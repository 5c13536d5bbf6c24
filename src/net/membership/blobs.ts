// Large files, such as maps, cross the reliable channel in chunks that the receiver asks for, from all members
// at once. Members pass on what they have so far. docs/maps.md has the messages and the figures.

import type { Peer } from '../link/peer.ts';
import type { FetchOptions } from '../types.ts';
import { MAX_BLOB_BYTES, MAX_BLOB_KEY_LENGTH, type Message } from '../wire/messages.ts';
import { Download } from './blobs/download.ts';
import type { Holding } from './blobs/pieces.ts';
import { Uploads } from './blobs/uploads.ts';
import type { Roster } from './roster.ts';

/** What one member sends at most, and how much a transfer may add to a round trip. */
const LOBBY_PACE = { maxBytesPerMs: 10_000, allowedDelayMs: 200 };
const MATCH_PACE = { maxBytesPerMs: 1000, allowedDelayMs: 25 };

interface Fetch {
  readonly download: Download;
  resolve(bytes: Uint8Array): void;
  reject(error: Error): void;
}

export class Blobs {
  private readonly roster: Roster;
  private readonly provide: (key: string) => Uint8Array | undefined;
  private readonly random: () => number;
  private readonly uploads: Uploads;
  /** One at a time, in order. */
  private readonly fetches: Fetch[] = [];
  private pace = LOBBY_PACE;

  constructor(roster: Roster, random: () => number, provide: (key: string) => Uint8Array | undefined) {
    this.roster = roster;
    this.provide = provide;
    this.random = random;
    this.uploads = new Uploads(roster, (key) => this.find(key));
  }

  fetch(key: string, options: FetchOptions): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      if (key.length > MAX_BLOB_KEY_LENGTH)
        throw new RangeError(`A key has at most ${MAX_BLOB_KEY_LENGTH} characters.`);
      this.fetches.push({ download: new Download(key, options, this.roster, this.random), resolve, reject });
    });
  }

  update(isMatchRunning: boolean): void {
    this.pace = isMatchRunning ? MATCH_PACE : LOBBY_PACE;
    this.uploads.update(this.pace.maxBytesPerMs);
    const outcome = this.fetches.at(0)?.download.update();
    if (outcome instanceof Error) this.fetches.shift()?.reject(outcome);
    else if (outcome) this.fetches.shift()?.resolve(outcome);
  }

  receive(
    peer: Peer,
    message: Message<'blobQuery' | 'blobRequest' | 'blobOffer' | 'blobMissing' | 'blobChunk'>,
  ): void {
    if (message.type === 'blobQuery' || message.type === 'blobRequest') this.uploads.receive(peer, message);
    else this.fetches.at(0)?.download.receive(peer, message, this.pace.allowedDelayMs);
  }

  close(): void {
    for (const { reject } of this.fetches.splice(0)) reject(new Error('The room closed.'));
  }

  private find(key: string): Holding | undefined {
    const bytes = this.provide(key);
    if (bytes && bytes.length <= MAX_BLOB_BYTES) return { bytes, held: null };
    const download = this.fetches.at(0)?.download;
    return (download?.key === key && download.pieces) || undefined;
  }
}
