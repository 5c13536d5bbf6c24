// A desync is met in three steps. A peer first checks itself, by running its last ticks again. If it finds
// nothing, it asks the other side for the first tick that differs, to name the fields. Then the minority,
// or on a tie whoever differs from the leader, takes a snapshot.

import { QUIET_MS, UPKEEP_MS } from '../durations.ts';
import type { EventQueue } from '../event-queue.ts';
import type { AnySimulation } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import type { Roster } from '../membership/roster.ts';
import { Throttle } from '../rate-limit.ts';
import { audit, type Difference, differenceOf } from '../rollback/audit.ts';
import { traceRandomCalls, withRandomCalls } from '../rollback/random-calls.ts';
import type { RollbackSession } from '../rollback/session.ts';
import { sameState, saveState } from '../state/saved-state.ts';
import type { Attachments } from '../transfer/attachments.ts';
import type { Message } from '../wire/messages.ts';
import { Flag, type Timing } from '../wire/packet.ts';
import { desyncReport } from './desync-report.ts';
import { Evidence } from './evidence.ts';

/** Beyond a round trip: time for a peer to mend itself, and for everyone to learn who has the majority. */
const SETTLE_MS = 4 * UPKEEP_MS;
const PROBE_INTERVAL_MS = 2 * UPKEEP_MS;
/** A repair overwrites the state that the report needs, so it waits this much longer for the report. */
const EVIDENCE_WAIT_MS = 3 * PROBE_INTERVAL_MS;
const SELF_CHECK_INTERVAL_MS = QUIET_MS;

interface Verdict {
  /** The peer's checksum for a tick that we have not confirmed yet. */
  pending: Timing | null;
  differs: boolean;
}

export class DesyncWatch<S extends AnySimulation> {
  /** The peer whose snapshot would repair us. */
  donor: Peer | undefined;
  private readonly evidence: Evidence;
  private verdicts = new WeakMap<Peer, Verdict>();
  private differsSinceMs = Infinity;
  private isReported = false;
  private readonly probeThrottle = new Throttle();
  private readonly selfCheckThrottle = new Throttle();

  constructor(
    private readonly roster: Roster,
    private readonly session: RollbackSession<S>,
    private readonly events: EventQueue<S>,
    attachments: Attachments,
  ) {
    this.evidence = new Evidence(session, attachments);
  }

  /** Our history has changed, so what we knew of the others' no longer applies. */
  forget(): void {
    this.verdicts = new WeakMap();
    this.differsSinceMs = Infinity;
    this.donor = undefined;
  }

  hear(peer: Peer, timing: Timing): void {
    const verdict = this.verdicts.get(peer);
    if (verdict) verdict.pending ??= timing;
    else this.verdicts.set(peer, { pending: timing, differs: false });
  }

  hasMajority(): boolean {
    let margin = 1;
    for (const peer of this.roster.mesh.peers) {
      const verdict = this.verdictOf(peer);
      if (verdict) margin += verdict.differs ? -1 : 1;
    }
    return margin > 0;
  }

  /**
   * Returns the last good tick, if our own resimulation has found a fault after it. Otherwise it sets `donor`
   * when it has come to a snapshot.
   */
  update(horizon: number): number | null {
    const { time } = this.roster;
    this.donor = undefined;
    const goodTick =
      this.session.knowsPredictionOfConfirmedTick &&
      this.selfCheckThrottle.allows(time.nowMs, SELF_CHECK_INTERVAL_MS)
        ? this.checkPrediction(horizon)
        : null;
    if (goodTick !== null) return goodTick;
    const other = this.compareChecksums();
    if (!other) this.differsSinceMs = Infinity;
    else if (this.differsSinceMs === Infinity) {
      this.differsSinceMs = time.awakeMs;
      this.isReported = false;
      this.evidence.forget();
      return this.checkSelf(horizon);
    } else {
      if (!this.isReported && this.probeThrottle.allows(time.nowMs, PROBE_INTERVAL_MS))
        this.evidence.probe(other);
      const waitMs = SETTLE_MS + other.meter.roundTripMs + (this.isReported ? 0 : EVIDENCE_WAIT_MS);
      if (time.awakeMs - this.differsSinceMs > waitMs) this.donor = this.chooseDonor();
    }
    return null;
  }

  receive(peer: Peer, message: Message<'probe' | 'evidence'>): void {
    if (message.type === 'probe') this.evidence.answer(peer, message);
    else if (!this.isReported && this.verdictOf(peer)?.differs)
      this.evidence.compare(peer, message, (difference) => {
        this.isReported = true;
        this.report(difference, peer);
      });
  }

  /** Returns a peer that differs from us. */
  private compareChecksums(): Peer | undefined {
    const { session } = this;
    let other: Peer | undefined;
    for (const peer of this.roster.mesh.peers) {
      const verdict = this.verdictOf(peer);
      if (verdict?.pending && verdict.pending.confirmed <= session.confirmedTick) {
        const ours = session.checksumAt(verdict.pending.confirmed);
        if (ours !== null) verdict.differs = ours !== verdict.pending.checksum;
        verdict.pending = null;
      }
      if (verdict?.differs) other = peer;
    }
    return other;
  }

  private verdictOf(peer: Peer): Verdict | undefined {
    const isInMatch = this.roster.isReached(peer) && peer.has(Flag.InMatch);
    if (!isInMatch) this.verdicts.delete(peer);
    return this.verdicts.get(peer);
  }

  private chooseDonor(): Peer | undefined {
    const { mesh } = this.roster;
    if (this.hasMajority()) return undefined;
    const others = mesh.peers.filter((peer) => this.verdictOf(peer)?.differs);
    const ofMajority = others.find((peer) => peer.has(Flag.Majority));
    return ofMajority ?? others.find((peer) => peer.isLeader);
  }

  /** No checksum covers the predicted simulation, so it is held against the confirmed one. */
  private checkPrediction(horizon: number): number | null {
    const { session } = this;
    const prediction = session.predictionOfConfirmedTick();
    if (sameState(prediction, saveState(session.confirmed))) return null;
    const difference = differenceOf(
      session.confirmedTick,
      session.game.createFrom(prediction),
      session.confirmed,
    );
    const goodTick = this.checkSelf(horizon);
    if (goodTick === null) this.report(difference, null);
    return goodTick;
  }

  /** Runs the last ticks again. If one comes out differently, it is reported and the one before is returned. */
  private checkSelf(horizon: number): number | null {
    const fault = audit(this.session, horizon);
    if (fault) this.report(fault.difference, null);
    else this.session.repredict();
    return fault?.goodTick ?? null;
  }

  private report(difference: Difference, other: Peer | null): void {
    const explained = other
      ? difference
      : withRandomCalls(difference, null, traceRandomCalls(this.session, difference.tick));
    const peers = { local: this.roster.me?.name ?? '', remote: other?.member?.name ?? null };
    this.events.emit('desync', desyncReport<S>(explained, peers));
  }
}
