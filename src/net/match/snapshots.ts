// A late join, a rejoin, spectating and a repair all come down to one thing: taking another peer's confirmed state.

import type { Simulation } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import type { Roster } from '../membership/roster.ts';
import { Throttle } from '../rate-limit.ts';
import type { RollbackSession } from '../rollback/session.ts';
import { MalformedMessage } from '../wire/bits.ts';
import type { Message } from '../wire/messages.ts';
import { Flag } from '../wire/packet.ts';
import type { RoomState } from '../wire/records.ts';

/** A snapshot takes several datagrams, so the first is often lost. The second should already be on its way. */
const RETRY_MS = 80;

export class Snapshots {
  private readonly roster: Roster;
  private readonly session: RollbackSession<Simulation>;
  private readonly throttle = new Throttle();

  constructor(roster: Roster, session: RollbackSession<Simulation>) {
    this.roster = roster;
    this.session = session;
  }

  /** Asks `source`: by default the coordinator, or failing that any member who is in the match. */
  request(source = this.bestSource()): void {
    if (source && this.throttle.allows(this.roster.time.nowMs, RETRY_MS))
      source.sendAttempt({ type: 'snapshotRequest' });
  }

  send(peer: Peer): void {
    const { session } = this;
    const { term, revision } = this.roster.roomState as RoomState;
    const tick = session.confirmedTick;
    const state = Array.from(session.confirmed.state);
    const lastCommands = session.log.lastCommands(tick);
    peer.sendAttempt({ type: 'snapshot', term, revision, tick, clock: session.tick, state, lastCommands });
  }

  /** Whether it was made under the room state that we hold. Throws if it is not of this game. */
  isUsable(snapshot: Message<'snapshot'>): boolean {
    const { term, revision } = this.roster.roomState as RoomState;
    if (snapshot.term !== term || snapshot.revision !== revision) return false;
    if (snapshot.state.length !== this.session.confirmed.state.length || snapshot.clock < snapshot.tick)
      throw new MalformedMessage('the snapshot does not fit the game');
    return true;
  }

  private bestSource(): Peer | undefined {
    const { roster } = this;
    const isInMatch = (peer: Peer) => roster.isInStep(peer) && (peer.status?.flags ?? 0) & Flag.InMatch;
    return (
      roster.reachCoordinator() ?? roster.mesh.peers.find((peer) => peer.meter.working && isInMatch(peer))
    );
  }
}
