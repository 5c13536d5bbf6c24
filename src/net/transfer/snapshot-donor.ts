import { WINDOW_MS } from '../durations.ts';
import { type AnySimulation, MAX_STATE_BYTES } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import type { RollbackSession } from '../rollback/session.ts';
import { bytesOf, saveState } from '../state/saved-state.ts';
import type { Message } from '../wire/messages.ts';
import type { RoomState } from '../wire/records.ts';
import { type Attachments, isInline } from './attachments.ts';
import { TickNotes } from './catch-up.ts';
import type { RoomLinks } from './room-links.ts';

/** An upload ends when its receiver stops asking for this long, or falls this far behind. */
const ABANDONED_MS = WINDOW_MS;
const MAX_BEHIND_MS = 600_000;

type Part = Pick<Message<'snapshot'>, 'download' | 'from' | 'isState' | 'content'>;

/** For a state that went as a blob. */
interface Upload {
  readonly notes: TickNotes;
  part: Part;
  askedAtMs: number;
}

/** Answers requests for this peer's confirmed state. */
export class SnapshotDonor {
  private readonly uploads = new Map<Peer, Upload>();

  constructor(
    private readonly room: RoomLinks,
    private readonly session: RollbackSession<AnySimulation>,
    private readonly attachments: Attachments,
  ) {}

  answer(peer: Peer, { download, reached }: Message<'snapshotRequest'>): void {
    const upload = this.uploads.get(peer);
    if (!upload || download > upload.part.download) this.sendState(peer, download);
    else if (download === upload.part.download) this.sendTicks(peer, upload, reached);
  }

  update(): void {
    if (this.uploads.size === 0) return;
    for (const [peer, { notes, askedAtMs }] of this.uploads) {
      notes.update();
      const isAbandoned = this.room.time.awakeMs - askedAtMs > ABANDONED_MS;
      if (isAbandoned || notes.count > this.session.game.ticksIn(MAX_BEHIND_MS)) this.end(peer);
    }
  }

  /** Our history has changed, so every download must begin again. */
  forget(): void {
    for (const peer of this.uploads.keys()) this.end(peer);
  }

  private end(peer: Peer): void {
    this.uploads.delete(peer);
    this.attachments.withdraw(peer, 'snapshot');
  }

  private sendState(peer: Peer, download: number): void {
    const { session } = this;
    const content = this.attachments.attach(peer, 'snapshot', bytesOf(saveState(session.confirmed)));
    const part = { download, from: session.confirmedTick, isState: true, content };
    if (isInline(content)) this.uploads.delete(peer);
    else this.uploads.set(peer, { notes: new TickNotes(session), part, askedAtMs: this.room.time.awakeMs });
    this.send(peer, part);
  }

  /** Names the last blob again, until the receiver has got to its end. */
  private sendTicks(peer: Peer, upload: Upload, reached: number | null): void {
    const { notes, part } = upload;
    upload.askedAtMs = this.room.time.awakeMs;
    notes.update();
    const isUnderWay = reached === part.from && !part.isState && !isInline(part.content);
    if (reached !== null && !isUnderWay && notes.dropBefore(reached)) {
      const content = this.attachments.attach(peer, 'snapshot', notes.toBytes(MAX_STATE_BYTES));
      upload.part = { ...part, from: reached, isState: false, content };
    }
    this.send(peer, upload.part);
  }

  private send(peer: Peer, part: Part): void {
    const { session } = this;
    const { branch, revisionTerm, revision } = this.room.roomState as RoomState;
    const tick = session.confirmedTick;
    peer.sendAttempt({
      type: 'snapshot',
      ...part,
      branch,
      revisionTerm,
      revision,
      tick,
      clock: session.tick,
      checksum: session.checksumAt(tick) ?? 0,
      lastCommands: session.log.lastCommands(tick),
      receipts: session.receipts.toWords(peer.seats),
    });
  }
}
