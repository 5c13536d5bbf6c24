// Whom to ask for each seat's commands. They come from their player, and when that link is slow or down, from
// one member who can pass them on. Asking everyone would multiply the traffic on the link that can least bear it.

import { AWAY_MS, QUIET_MS } from '../durations.ts';
import { MAX_SEATS } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { holdsSeat } from '../membership/room-state.ts';
import type { Roster } from '../membership/roster.ts';
import type { CommandLog, Track } from '../rollback/command-log.ts';
import { OPEN } from '../rollback/seat-spans.ts';
import { Flag } from '../wire/packet.ts';

type Forwarder = Peer | 'anyone' | undefined;

const heldBy = (peer: Peer | undefined) => peer?.status?.held ?? 0;

export class Sources {
  private readonly askedOthersAtMs = new Float64Array(MAX_SEATS).fill(-Infinity);
  private readonly forwarders = new Array<Forwarder>(MAX_SEATS).fill(undefined);
  /** The member who holds most. It has all that counts of those ticks, even if it no longer hears their players. */
  private holder: Peer | undefined;

  constructor(
    private readonly roster: Roster,
    private readonly log: CommandLog,
  ) {}

  choose(isOwn: (track: Track) => boolean): void {
    for (const track of this.log.tracks)
      if (track.span.end === OPEN && !isOwn(track))
        this.forwarders[track.span.seat] = this.forwarderFor(track.span.seat);
    this.holder = undefined;
    for (const peer of this.roster.mesh.peers) {
      const margin = heldBy(peer) - heldBy(this.holder) + (peer.isLeader ? 1 : 0);
      if (margin > 0 && peer.isPrompt && this.roster.isInStep(peer)) this.holder = peer;
    }
  }

  shouldAsk(peer: Peer, { span: { seat, end }, queue }: Track): boolean {
    if (peer.plays(seat) && end === OPEN) return true;
    const forwarder = end === OPEN ? this.forwarders[seat] : 'anyone';
    const isChosen = forwarder === 'anyone' ? peer.isWorking : forwarder === peer;
    const leadMs = peer === this.holder ? (heldBy(peer) - queue.next) * this.log.tickMs : 0;
    if (!isChosen && leadMs <= (forwarder ? 0 : QUIET_MS / 2)) return false;
    this.askedOthersAtMs[seat] = this.roster.time.awakeMs;
    return true;
  }

  /** An answer can be held up for as long as its sender is not yet away. */
  maySend(peer: Peer, seat: number): boolean {
    return peer.plays(seat) || this.roster.time.awakeMs - this.askedOthersAtMs[seat] < AWAY_MS;
  }

  /** When nobody hears the player, everyone is asked, so that the survivors end up with the same commands. */
  private forwarderFor(seat: number): Forwarder {
    const { roster } = this;
    const player = roster.peerAt(seat);
    if (player?.isPrompt) return undefined;
    const bit = roster.bitOf(roster.roomState?.members.find((member) => holdsSeat(member, seat)));
    let best: Peer | undefined;
    for (const peer of roster.mesh.peers) {
      const canForward = peer !== player && (peer.status?.heard ?? 0) & bit && peer.has(Flag.InMatch);
      if (canForward && roster.isReached(peer) && (!best || rank(peer) > rank(best))) best = peer;
    }
    if (!player?.isWorking) return best ?? 'anyone';
    return best?.isPrompt ? best : undefined;
  }
}

/** The leader comes first among equals, because what it holds is what will be confirmed. */
function rank(peer: Peer): number {
  return 2 * Number(peer.isPrompt) + Number(peer.isLeader);
}
