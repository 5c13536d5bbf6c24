// Whom to ask for each seat's commands. They come from their player, and when that link is slow or down, from
// one member who can pass them on. Asking everyone would multiply the traffic on the link that can least bear it.

import { MAX_SEATS } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { mark } from '../marks.ts';
import type { Roster } from '../membership/roster.ts';
import type { Track } from '../rollback/command-log.ts';
import { OPEN } from '../rollback/seat-spans.ts';
import { Flag } from '../wire/packet.ts';

/** How long an answer may take after we asked someone other than its player for a seat's commands. */
const ANSWER_MS = 5000;

type Forwarder = Peer | 'anyone' | undefined;

export class Sources {
  private readonly roster: Roster;
  private readonly askedOthersAtMs = new Float64Array(MAX_SEATS).fill(-Infinity);

  private readonly forwarders = new Array<Forwarder>(MAX_SEATS).fill(undefined);

  constructor(roster: Roster) {
    this.roster = roster;
  }

  choose(seat: number): void {
    this.forwarders[seat] = this.forwarderFor(seat);
  }

  shouldAsk(peer: Peer, { span: { seat, end }, queue }: Track): boolean {
    if (peer.seat === seat && end === OPEN) return true;
    const forwarder = end === OPEN ? this.forwarders[seat] : 'anyone';
    const isChosen = forwarder === 'anyone' ? peer.isWorking : forwarder === peer;
    if (!isChosen && !this.hasSealed(peer, queue.next)) return false;
    if (!isChosen) mark('sealedCommandsFetched');
    this.askedOthersAtMs[seat] = this.roster.time.awakeMs;
    return true;
  }

  maySend(peer: Peer, seat: number): boolean {
    return peer.seat === seat || this.roster.time.awakeMs - this.askedOthersAtMs[seat] < ANSWER_MS;
  }

  /** A coordinator that has confirmed a tick holds all that counts of it, even if it no longer hears the player. */
  private hasSealed(peer: Peer, tick: number): boolean {
    return peer.isCoordinator && (peer.status?.sealed ?? 0) > tick && peer.isPrompt;
  }

  /** When nobody hears the player, everyone is asked, so that the survivors end up with the same commands. */
  private forwarderFor(seat: number): Forwarder {
    const { roster } = this;
    const player = roster.peerAt(seat);
    if (player?.isPrompt) return undefined;
    const bit = roster.bitAt(seat);
    let best: Peer | undefined;
    for (const peer of roster.mesh.peers) {
      const { heard = 0, flags = 0 } = peer.status ?? {};
      const canForward = peer !== player && heard & bit && flags & Flag.InMatch && roster.isWithUs(peer);
      if (canForward && peer.isWorking && (!best || this.rank(peer) > this.rank(best))) best = peer;
    }
    if (!player?.isWorking) return best ?? 'anyone';
    return best?.isPrompt ? best : undefined;
  }

  /** The coordinator comes first among equals, because what it holds is what will be confirmed. */
  private rank(peer: Peer): number {
    return 2 * Number(peer.isPrompt) + Number(peer.isCoordinator);
  }
}
