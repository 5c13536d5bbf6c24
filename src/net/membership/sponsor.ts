// Some networks reach one member of a room but not its coordinator. Commands and room states go round such a gap
// by themselves. A sponsor carries the rest: the join request, its refusal, and a member's wishes.

import type { Peer } from '../link/peer.ts';
import { RateLimit } from '../rate-limit.ts';
import type { Message } from '../wire/messages.ts';
import { Flag } from '../wire/packet.ts';
import type { Roster } from './roster.ts';

/** Most calls have opened by then. */
const MISSED_CALL_MS = 2500;
/** Each introduction makes every member dial, so a stranger must not be able to cause many. */
const INTRODUCTIONS = { perSecond: 0.5, burst: 12 };

export const canSponsor = (peer: Peer): boolean =>
  peer.isWorking && ((peer.status?.flags ?? 0) & Flag.HearsCoordinator) !== 0;

export class Sponsor {
  private readonly roster: Roster;
  private readonly introductions = new RateLimit(INTRODUCTIONS);
  private calls: { readonly peerId: string; readonly atMs: number }[] = [];

  constructor(roster: Roster) {
    this.roster = roster;
  }

  /** Someone has dialled the room code, and signalling has put them through to us. */
  called(peerId: string): void {
    if (this.calls.length < 2 * INTRODUCTIONS.burst)
      this.calls.push({ peerId, atMs: this.roster.time.awakeMs });
  }

  /** The coordinator asks the other members to dial a caller whose own call has not opened. */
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

  /** Passes a peer's own message on to the coordinator, or the coordinator's refusal back. */
  forward(sender: Peer, envelope: Message<'forward'>): void {
    const { roster } = this;
    const coordinator = roster.reachCoordinator();
    const { type } = envelope.message;
    if (sender === coordinator && type === 'refusal')
      roster.mesh.find(envelope.peerId)?.sendAttempt(envelope);
    else if (sender.link.peerId !== envelope.peerId || type === 'refusal') roster.mesh.dropped.unauthorised++;
    else if (type === 'knock') {
      sender.isSponsored = true;
      coordinator?.sendAttempt(envelope);
    } else if (sender.member) coordinator?.sendReliably(envelope);
  }
}
