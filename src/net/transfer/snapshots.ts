// A late join, a rejoin, spectating and a repair all come down to one thing: taking another peer's confirmed state.
// A small state comes in the first `snapshot` message. A large one is out of date when it arrives, so later messages
// bring the ticks since then, until one of them reaches its sender's confirmed tick.

import { AWAY_MS, DARK_MS, REPEAT_MS, WINDOW_MS } from '../durations.ts';
import type { Peer } from '../link/peer.ts';
import type { MatchGame } from '../match-game.ts';
import { Throttle } from '../rate-limit.ts';
import { checksumOf, type SavedState, saveState } from '../state/saved-state.ts';
import type { Message } from '../wire/messages.ts';
import { type Attachments, isInline } from './attachments.ts';
import { CatchUp } from './catch-up.ts';
import type { RoomLinks } from './room-links.ts';

/** A snapshot may take several datagrams, so the first is often lost. The second should already be on its way. */
const RETRY_MS = 1.25 * REPEAT_MS;
/** A download that is under way outlasts a change of source this short, since another would start from nothing. */
const KEEP_DONOR_MS = AWAY_MS;
const CATCH_UP_TICKS_PER_UPDATE = 32;
/** This much is played at once. It is longer than a round trip on a bad link, or the receiver would never catch up. */
const LAST_STRETCH_MS = WINDOW_MS / 2;

interface Download {
  readonly number: number;
  readonly donor: Peer;
  /** When its donor was last the one to ask. No other's snapshot would be taken. */
  chosenAtMs: number;
  /** When some of a blob last came, or a tick was played. */
  progressAtMs: number;
  /** The newest blob that the donor has named, and the signal of its fetch until that is done. */
  key: number;
  fetch?: { aborted: boolean };
  catchUp?: CatchUp;
}

/** Asks for another peer's confirmed state, and takes it in. */
export class Snapshots {
  private readonly throttle = new Throttle();
  private download: Download | undefined;
  private downloads = 0;

  constructor(
    private readonly room: RoomLinks,
    private readonly game: MatchGame,
    private readonly attachments: Attachments,
  ) {}

  /** Call on each update, for as long as a snapshot is wanted. */
  request(source: Peer | undefined): void {
    const { nowMs, awakeMs } = this.room.time;
    this.play(CATCH_UP_TICKS_PER_UPDATE);
    if (!source) return;
    const download = this.keep(source) ?? this.begin(source);
    const { number, donor, fetch, catchUp } = download;
    if (donor === source) download.chosenAtMs = awakeMs;
    // While there is work in hand, a request only says that we are still here.
    const isBusy = fetch !== undefined || catchUp?.isBehind;
    if (!this.throttle.allows(nowMs, isBusy ? DARK_MS : Math.max(RETRY_MS, 2 * donor.repeatMs(0)))) return;
    donor.sendAttempt({
      type: 'snapshotRequest',
      download: number,
      reached: catchUp && !isBusy ? catchUp.tick : null,
    });
  }

  /** Returns the state at the snapshot's tick, if this message completes it and it `isWanted` now. */
  receive(peer: Peer, snapshot: Message<'snapshot'>, isWanted: boolean): SavedState | null {
    const { content, isState, tick } = snapshot;
    const isWhole = isState && isInline(content);
    if (isWhole && !isWanted) return null;
    const download = isWhole ? this.begin(peer) : this.download;
    if (download?.donor !== peer || !(isWhole || download.number === snapshot.download)) return null;
    this.open(download, snapshot);
    const { catchUp } = download;
    if (!isWanted || !catchUp || !isInline(content)) return null;
    if (tick - catchUp.tick <= this.game.ticksIn(LAST_STRETCH_MS)) this.play(tick - catchUp.tick);
    if (catchUp.tick !== tick || !this.download) return null;
    this.forget();
    const saved = saveState(catchUp.simulation);
    return isWhole || checksumOf(catchUp.simulation, saved) === snapshot.checksum ? saved : null;
  }

  /** Lets go of a download that is over, or no longer needed. */
  forget(): void {
    if (this.download?.fetch) this.download.fetch.aborted = true;
    this.download = undefined;
  }

  private keep(source: Peer): Download | undefined {
    const { download } = this;
    if (!download || download.donor === source) return download;
    const waitedMs = this.room.time.awakeMs - Math.min(download.chosenAtMs, download.progressAtMs);
    return waitedMs < KEEP_DONOR_MS ? download : undefined;
  }

  private begin(donor: Peer): Download {
    this.forget();
    this.download = { number: ++this.downloads, donor, chosenAtMs: 0, progressAtMs: -Infinity, key: 0 };
    return this.download;
  }

  private open(download: Download, { content, isState, from }: Message<'snapshot'>): void {
    const isStale = typeof content.data === 'number' ? content.data <= download.key : download.fetch;
    if (isStale) return;
    if (typeof content.data === 'number') download.key = content.data;
    if (download.fetch) download.fetch.aborted = true;
    download.fetch = { aborted: false };
    this.attachments.open(download.donor, content, {
      signal: download.fetch,
      onProgress: () => {
        download.progressAtMs = this.room.time.awakeMs;
      },
      use: (bytes) => {
        download.fetch = undefined;
        if (isState) download.catchUp = new CatchUp(this.game, this.game.createFromBytes(bytes), from);
        else download.catchUp?.add(from, bytes);
      },
      onFailure: () => this.forget(),
    });
  }

  private play(maxTicks: number): void {
    const { download } = this;
    if (!download?.catchUp?.isBehind) return;
    download.progressAtMs = this.room.time.awakeMs;
    try {
      download.catchUp.play(maxTicks);
    } catch {
      // The donor's state or ticks were not of this game.
      this.room.mesh.dropped.malformed++;
      this.forget();
    }
  }
}
