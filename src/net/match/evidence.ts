// Names the fields of a desync. One peer sends its recent checksums, and the other answers with its state at
// the first tick that differs.

import type { AnySimulation } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { type Difference, differenceOf } from '../rollback/audit.ts';
import { type RandomCalls, traceRandomCalls, withRandomCalls } from '../rollback/random-calls.ts';
import type { RollbackSession } from '../rollback/session.ts';
import { bytesOf } from '../state/saved-state.ts';
import type { Message } from '../wire/messages.ts';
import type { LargeMessages } from './large-messages.ts';
import { distrust, inlineBytes, inlineState, loadForeign } from './wire-state.ts';

const PROBE_MS = 3000;

export class Evidence {
  private readonly session: RollbackSession<AnySimulation>;
  private readonly large: LargeMessages;
  /** Probes are repeated until they are answered, and must not start a large answer again. */
  private readonly largeAnswers = new WeakMap<Peer, Message<'evidence'>>();
  /** Our own state at the tick whose large evidence is on its way. The store will have let it go by then. */
  private held: { peer: Peer; tick: number; simulation: AnySimulation; calls: RandomCalls } | undefined;

  constructor(session: RollbackSession<AnySimulation>, large: LargeMessages) {
    this.session = session;
    this.large = large;
  }

  forget(): void {
    this.held = undefined;
  }

  probe(peer: Peer): void {
    const { session } = this;
    const checksums = [];
    let from = session.confirmedTick + 1;
    while (checksums.length < session.game.ticksIn(PROBE_MS) && session.checksumAt(from - 1) !== null)
      checksums.unshift((session.checksumAt(--from) as number) | 0);
    if (!this.held) peer.sendAttempt({ type: 'probe', from, checksums });
  }

  answer(peer: Peer, { from, checksums }: Message<'probe'>): void {
    const earlier = this.largeAnswers.get(peer);
    if (earlier && earlier.tick >= from) {
      peer.sendAttempt(earlier);
      return;
    }
    for (const [age, theirs] of checksums.entries()) {
      const tick = from + age;
      const saved = this.session.confirmedStateAt(tick);
      const checksum = this.session.checksumAt(tick);
      if (!saved || checksum === null || checksum === theirs >>> 0) continue;
      const notice = {
        type: 'evidence',
        tick,
        checksum,
        calls: traceRandomCalls(this.session, tick),
      } as const;
      const state = inlineState(saved);
      peer.sendAttempt(state ? { ...notice, state } : notice);
      if (state) return;
      this.largeAnswers.set(peer, notice);
      this.large.send(peer, { ...notice, largeState: bytesOf(saved) });
      return;
    }
  }

  /** Returns the difference, once both states are here. `differs` is whether the peer's checksums do now. */
  weigh(
    peer: Peer,
    { tick, checksum, state, largeState, calls }: Message<'evidence'>,
    differs: boolean,
  ): Difference | null {
    const { game } = this.session;
    if (this.held?.peer !== peer || this.held.tick !== tick) {
      const saved = this.session.confirmedStateAt(tick);
      if (!saved || !differs) return null;
      this.held = {
        peer,
        tick,
        simulation: game.createFrom(saved),
        calls: traceRandomCalls(this.session, tick),
      };
    }
    const bytes = state ? inlineBytes(state) : largeState;
    if (!bytes) return null;
    const ours = this.held;
    this.forget();
    const difference = distrust(() => differenceOf(tick, ours.simulation, loadForeign(game.create(), bytes)));
    const checksums = { ...difference.checksums, remote: checksum };
    return withRandomCalls({ ...difference, checksums }, ours.calls, calls);
  }
}
