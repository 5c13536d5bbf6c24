// Some networks reach one member of a room but not its host, who holds the code. The host hears of the call all the
// same, and asks the other members to dial the caller. Whoever gets through is its contact.

import { AWAY_MS } from '../durations.ts';
import type { Peer } from '../link/peer.ts';
import { RateLimit } from '../rate-limit.ts';
import type { Message } from '../wire/messages.ts';
import type { Roster } from './roster.ts';

/** Most calls have opened by then. */
const MISSED_CALL_MS = AWAY_MS / 2;
/** Each introduction makes every member dial, so a stranger must not be able to cause many. */
const INTRODUCTIONS = { perSecond: 0.5, burst: 12 };

export class Introductions {
  private readonly introductions = new RateLimit(INTRODUCTIONS);
  private calls: { readonly peerId: string; readonly atMs: number }[] = [];

  constructor(private readonly roster: Roster) {}

  /** Someone has dialled the room code, and signalling has put them through to us. */
  called(peerId: string): void {
    if (this.calls.length < 2 * INTRODUCTIONS.burst)
      this.calls.push({ peerId, atMs: this.roster.time.awakeMs });
  }

  /** The host asks the other members to dial a caller whose own call has not opened. */
  update(): void {
    const { roster } = this;
    const { mesh, time, roomState } = roster;
    while (this.calls.length > 0 && time.awakeMs - this.calls[0].atMs > MISSED_CALL_MS) {
      const [{ peerId }] = this.calls.splice(0, 1);
      // Dialling shows a member's address, which a locked room owes only to someone who may be coming back.
      const isWelcome = !roomState?.locked || roomState.members.some(({ presence }) => presence === 'away');
      if (mesh.find(peerId) || !isWelcome || !this.introductions.allows(time.nowMs)) continue;
      for (const peer of mesh.peers)
        if (roster.isWithUs(peer)) peer.sendReliably({ type: 'introduce', peerId });
    }
  }

  introduced(sender: Peer, { peerId }: Message<'introduce'>): void {
    const { mesh, roomState } = this.roster;
    if (sender.member === undefined || sender.member.id !== roomState?.coordinator)
      mesh.dropped.unauthorised++;
    else if (!mesh.find(peerId)) mesh.dial({ peerId }, () => {});
  }
}
