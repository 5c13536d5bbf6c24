import { DARK_MS, WINDOW_MS } from '../durations.ts';
import type { Peer } from '../link/peer.ts';
import { RateLimit } from '../rate-limit.ts';
import { MAX_CHAT_LENGTH, type Message } from '../wire/messages.ts';
import type { MemberRecord } from '../wire/records.ts';
import { cleanText } from './clean-text.ts';
import { randomId } from './identity.ts';
import { isPresent } from './room-state.ts';
import type { Roster } from './roster.ts';

const LINES_PER_SECOND = 1;
const BURST_LINES = 5;
/** A line can come by several routes. This many are remembered, to show each once. */
const REMEMBERED_LINES = 64;

/** A line that some members have yet to get from us. */
interface Delivery {
  readonly line: Message<'chat'>;
  readonly atMs: number;
  /** The link by which its author sent it, or null if it is our own. */
  readonly author: Peer | null;
  /** By entry: true once it has been sent. */
  readonly recipients: Map<number, boolean>;
}

export class Chat {
  private readonly sendLimit = new RateLimit({ perSecond: LINES_PER_SECOND, burst: BURST_LINES });
  private readonly receiveLimits = new WeakMap<Peer, RateLimit>();
  private seen: number[] = [];
  private deliveries: Delivery[] = [];

  constructor(
    private readonly roster: Roster,
    private readonly random: () => number,
    private readonly show: (from: MemberRecord, text: string) => void,
  ) {}

  say(typed: string): boolean {
    const { me, time } = this.roster;
    const text = cleanText(typed, MAX_CHAT_LENGTH);
    if (!me || !text || !this.sendLimit.allows(time.nowMs)) return false;
    const line: Message<'chat'> = { type: 'chat', from: me.id, serial: randomId(this.random), text };
    this.deliver(line, null);
    this.show(me, text);
    return true;
  }

  receive(peer: Peer, line: Message<'chat'>): void {
    const { roster } = this;
    const { dropped } = roster.mesh;
    const author = roster.roomState?.members.find((member) => member.id === line.from && isPresent(member));
    if (this.seen.includes(line.serial)) return;
    if (!author || author === roster.me || (author !== peer.member && roster.reach(author.entry)))
      dropped.unauthorised++;
    else if (!this.limitOf(peer).allows(roster.time.nowMs)) dropped.flood++;
    else {
      this.seen = [line.serial, ...this.seen].slice(0, REMEMBERED_LINES);
      if (author === peer.member) this.deliver(line, peer);
      this.show(author, cleanText(line.text, MAX_CHAT_LENGTH));
    }
  }

  /**
   * A line waits until its recipient has our room state, and so knows the author. Just after a join, that and the
   * link between two guests can each take a moment. Another's line goes to those whom its author cannot reach.
   */
  update(): void {
    if (this.deliveries.length === 0) return;
    const { roster } = this;
    const { nowMs } = roster.time;
    this.deliveries = this.deliveries.filter(({ atMs }) => nowMs - atMs < WINDOW_MS);
    for (const { line, atMs, author, recipients } of this.deliveries) {
      if (nowMs - atMs < DARK_MS)
        for (const { entry } of roster.roomState?.members.filter(isPresent) ?? [])
          recipients.set(entry, recipients.get(entry) ?? false);
      for (const peer of roster.mesh.peers) {
        if (!peer.member || recipients.get(peer.member.entry) !== false || !roster.isInStep(peer)) continue;
        if (author && (!roster.isInStep(author) || (author.status?.heard ?? 0) & peer.bit)) continue;
        recipients.set(peer.member.entry, true);
        peer.sendReliably(line);
      }
    }
  }

  private deliver(line: Message<'chat'>, author: Peer | null): void {
    this.deliveries.push({ line, atMs: this.roster.time.nowMs, author, recipients: new Map() });
    this.update();
  }

  /** Twice what a sender allows itself, as the network may bunch lines up. */
  private limitOf(peer: Peer): RateLimit {
    const limit =
      this.receiveLimits.get(peer) ??
      new RateLimit({ perSecond: 2 * LINES_PER_SECOND, burst: 2 * BURST_LINES });
    this.receiveLimits.set(peer, limit);
    return limit;
  }
}
