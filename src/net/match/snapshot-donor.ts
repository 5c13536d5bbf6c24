import { WINDOW_MS } from '../durations.ts';
import { type AnySimulation, MAX_STATE_BYTES } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import type { Roster } from '../membership/roster.ts';
import type { RollbackSession } from '../rollback/session.ts';
import { bytesOf, saveState } from '../state/saved-state.ts';
import { MAX_INLINE_BYTES, type Message } from '../wire/messages.ts';
import type { RoomState } from '../wire/records.ts';
import { lastStretchTicks, TickNotes } from './catch-up.ts';
import { compress, type LargeMessages } from './large-messages.ts';
import { inlineState } from './wire-state.ts';

/** A download ends when its receiver stops asking for this long, or falls this far behind. */
const ABANDONED_MS = WINDOW_MS;
const MAX_BEHIND_MS = 600_000;

interface Upload {
  /** The receiver's number for it. */
  readonly download: number;
  readonly notes: TickNotes;
  /** The tick that the receiver will reach with what has been sent. */
  sentTo: number;
  askedAtMs: number;
}

/** Answers requests for this peer's confirmed state. */
export class SnapshotDonor {
  private readonly roster: Roster;
  private readonly session: RollbackSession<AnySimulation>;
  private readonly large: LargeMessages;
  private readonly uploads = new Map<Peer, Upload>();

  constructor(roster: Roster, session: RollbackSession<AnySimulation>, large: LargeMessages) {
    this.roster = roster;
    this.session = session;
    this.large = large;
  }

  answer(peer: Peer, { download = 0, reached }: Message<'snapshotRequest'>): void {
    const { session } = this;
    const upload = this.uploads.get(peer);
    if (upload && download < upload.download) return;
    if (upload?.download === download) {
      upload.askedAtMs = this.roster.time.awakeMs;
      if (reached === upload.sentTo) this.sendTicks(peer, upload);
      return;
    }
    const saved = saveState(session.confirmed);
    const state = inlineState(saved);
    if (state) {
      this.sendSnapshot(peer, { state });
      return;
    }
    const tick = session.confirmedTick;
    this.uploads.set(peer, {
      download,
      notes: new TickNotes(session),
      sentTo: tick,
      askedAtMs: this.roster.time.awakeMs,
    });
    this.large.send(peer, { type: 'history', download, tick, state: bytesOf(saved) });
  }

  update(): void {
    if (this.uploads.size === 0) return;
    for (const [peer, { notes, askedAtMs }] of this.uploads) {
      notes.update();
      const isAbandoned = this.roster.time.awakeMs - askedAtMs > ABANDONED_MS;
      if (isAbandoned || notes.count > this.session.game.ticksIn(MAX_BEHIND_MS)) this.uploads.delete(peer);
    }
  }

  /** Our history has changed, so every download must begin again. */
  forget(): void {
    this.uploads.clear();
  }

  private sendTicks(peer: Peer, upload: Upload): void {
    const { game, confirmedTick } = this.session;
    const { notes, download } = upload;
    notes.update();
    notes.dropBefore(upload.sentTo);
    if (notes.count <= lastStretchTicks(game) && notes.countWithin(MAX_INLINE_BYTES) === notes.count) {
      const checksum = this.session.checksumAt(confirmedTick) as number;
      this.sendSnapshot(peer, {
        rest: { download, from: notes.from, ticks: compress(notes.toBytes()), checksum },
      });
      return;
    }
    const count = notes.countWithin(MAX_STATE_BYTES);
    this.large.send(peer, { type: 'history', download, tick: notes.from, ticks: notes.toBytes(count) });
    upload.sentTo += count;
  }

  private sendSnapshot(peer: Peer, content: Pick<Message<'snapshot'>, 'state' | 'rest'>): void {
    const { session } = this;
    const { branch, revisionTerm, revision } = this.roster.roomState as RoomState;
    const tick = session.confirmedTick;
    const lastCommands = session.log.lastCommands(tick);
    peer.sendAttempt({
      type: 'snapshot',
      branch,
      revisionTerm,
      revision,
      tick,
      clock: session.tick,
      ...content,
      lastCommands,
      receipts: session.receipts.toWords(peer.seats),
    });
  }
}
