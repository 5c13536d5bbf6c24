import type { Peer } from '../link/peer.ts';
import { type BlobKey, MAX_BLOB_RANGES } from '../wire/messages.ts';
import { includes, type PieceSet, type Pieces } from './pieces.ts';
import { RequestWindow, type Timing } from './request-window.ts';

/** A member who lacks some of the blob may get it, so it is asked again after this long. */
const QUERY_INTERVAL_MS = 500;
/** When a member has sent nothing for this long, the others may take over its pieces. */
const STALL_MS = 3000;
/** A question that is unanswered after this long was dropped. */
const ANSWER_LIMIT_MS = 15_000;
const NOTHING = new Uint8Array();

interface Request extends Timing {
  readonly offset: number;
  readonly length: number;
}

/** One member, as a download sees it: what it holds, and what has been asked of it. */
export class Source {
  window = new RequestWindow();
  held: PieceSet = NOTHING;
  /** Whether its latest answer was that it has none of the blob. */
  lacksAll = false;
  private nextQueryMs = 0;
  /** In order, as the answers will be. */
  private requests: Request[] = [];
  private heardAtMs = 0;
  private claimed: number[] = [];
  /** What is still to be asked for, of the piece that was claimed last. */
  private unasked = { offset: 0, end: 0 };

  constructor(
    private readonly peer: Peer,
    private readonly key: BlobKey,
  ) {}

  query(nowMs: number): void {
    if (this.held === null || nowMs < this.nextQueryMs) return;
    this.nextQueryMs = nowMs + ANSWER_LIMIT_MS;
    this.peer.sendReliably({ type: 'blobQuery', key: this.key });
  }

  hearOffer(held: PieceSet, nowMs: number): void {
    this.held = held;
    this.lacksAll = false;
    this.nextQueryMs = nowMs + QUERY_INTERVAL_MS;
  }

  /** It has also forgotten what it was asked for. */
  hearMissing(nowMs: number): void {
    this.hearOffer(NOTHING, nowMs);
    this.lacksAll = true;
    this.requests = [];
  }

  /** Returns whether it was asked for. */
  hearChunk(offset: number, nowMs: number, allowedDelayMs: number): boolean {
    const at = this.requests.findIndex((request) => request.offset === offset);
    if (at < 0) return false;
    this.heardAtMs = nowMs;
    this.window.observe(this.requests[at], nowMs, allowedDelayMs);
    this.requests.splice(0, at + 1);
    return true;
  }

  /** Gives back the pieces that it is not going to finish soon. Returns whether it may be asked for more. */
  review(pieces: Pieces, nowMs: number): boolean {
    if (this.requests.length > 0 && nowMs - this.heardAtMs > ANSWER_LIMIT_MS) {
      this.requests = [];
      this.window = new RequestWindow();
    }
    const isStalled = this.requests.length > 0 && nowMs - this.heardAtMs > STALL_MS;
    if (isStalled || this.requests.length === 0) this.release(pieces);
    return !isStalled;
  }

  release(pieces: Pieces): void {
    for (const piece of this.claimed.splice(0)) pieces.release(piece);
    this.unasked = { offset: 0, end: 0 };
  }

  /** Fills the window. Pieces that are `rare` come first, since no other member could send them. */
  request(pieces: Pieces, isRare: (piece: number) => boolean, nowMs: number): void {
    const { window, requests } = this;
    const ranges: [number, number][] = [];
    let pendingBytes = requests.reduce((sum, { length }) => sum + length, 0);
    if (requests.length === 0) this.heardAtMs = nowMs;
    while (pendingBytes < window.bytes && requests.length < MAX_BLOB_RANGES && this.claim(pieces, isRare)) {
      const { offset, end } = this.unasked;
      const length = Math.min(window.chunkBytes, end - offset);
      this.unasked.offset += length;
      pendingBytes += length;
      ranges.push([offset, length]);
      requests.push({ offset, length, askedAtMs: nowMs, pendingBytes });
    }
    if (pendingBytes >= window.bytes) window.noteFull();
    if (ranges.length > 0) this.peer.sendReliably({ type: 'blobRequest', key: this.key, ranges });
  }

  /** Returns whether there is anything left to ask it for. */
  private claim(pieces: Pieces, isRare: (piece: number) => boolean): boolean {
    if (this.unasked.offset < this.unasked.end) return true;
    const { held } = this;
    if (held === NOTHING) return false;
    const piece =
      (held === null ? pieces.claim(isRare) : undefined) ?? pieces.claim((each) => includes(held, each));
    if (piece === undefined) return false;
    this.claimed = [...this.claimed.filter((each) => !includes(pieces.held, each)), piece];
    this.unasked = pieces.missing(piece);
    return true;
  }
}
