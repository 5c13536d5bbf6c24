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

export class Chat {
  private readonly roster: Roster;
  private readonly random: () => number;
  private readonly show: (from: MemberRecord, text: string) => void;
  private readonly sendLimit = new RateLimit({ perSecond: LINES_PER_SECOND, burst: BURST_LINES });
  private readonly receiveLimits = new WeakMap<Peer, RateLimit>();
  private seen: number[] = [];

  constructor(roster: Roster, random: () => number, show: (from: MemberRecord, text: string) => void) {
    this.roster = roster;
    this.random = random;
    this.show = show;
  }

  say(typed: string): boolean {
    const { me, mesh, time } = this.roster;
    const text = cleanText(typed, MAX_CHAT_LENGTH);
    if (!me || !text || !this.sendLimit.allows(time.nowMs)) return false;
    const line: Message<'chat'> = { type: 'chat', from: me.id, serial: randomId(this.random), text };
    for (const peer of mesh.peers) if (peer.member && isPresent(peer.member)) peer.sendReliably(line);
    this.show(me, text);
    return true;
  }

  receive(peer: Peer, line: Message<'chat'>): void {
    const { roster } = this;
    const { dropped } = roster.mesh;
    const author = roster.roomState?.members.find((member) => member.id === line.from && isPresent(member));
    if (this.seen.includes(line.serial)) return;
    if (!author || author === roster.me || (author !== peer.member && roster.reach(author)))
      dropped.unauthorised++;
    else if (!this.limitOf(peer).allows(roster.time.nowMs)) dropped.flood++;
    else {
      this.seen = [line.serial, ...this.seen].slice(0, REMEMBERED_LINES);
      if (author === peer.member) this.forward(peer, line);
      this.show(author, cleanText(line.text, MAX_CHAT_LENGTH));
    }
  }

  /** Passes a line on to those whom its author cannot reach. */
  private forward(author: Peer, line: Message<'chat'>): void {
    if (!author.status || !this.roster.isInStep(author)) return;
    for (const peer of this.roster.mesh.peers) {
      if (this.roster.isWithUs(peer) && !(author.status.heard & peer.bit)) peer.sendReliably(line);
    }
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
