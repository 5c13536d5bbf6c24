// Names the fields of a desync. One peer sends its recent checksums, and the other answers with its state at
// the first tick that differs.

import type { AnySimulation } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { type Difference, differenceOf } from '../rollback/audit.ts';
import { traceRandomCalls, withRandomCalls } from '../rollback/random-calls.ts';
import type { RollbackSession } from '../rollback/session.ts';
import { bytesOf } from '../state/saved-state.ts';
import { type Attachments, isInline } from '../transfer/attachments.ts';
import type { Message } from '../wire/messages.ts';

const PROBE_MS = 3000;

export class Evidence {
  /** Probes are repeated until they are answered, and must not start a large answer again. */
  private readonly largeAnswers = new WeakMap<Peer, Message<'evidence'>>();
  /** For the state that is on its way. */
  private fetch: { aborted: boolean } | undefined;

  constructor(
    private readonly session: RollbackSession<AnySimulation>,
    private readonly attachments: Attachments,
  ) {}

  forget(): void {
    if (this.fetch) this.fetch.aborted = true;
    this.fetch = undefined;
  }

  probe(peer: Peer): void {
    const { session } = this;
    const checksums = [];
    let from = session.confirmedTick + 1;
    while (checksums.length < session.game.ticksIn(PROBE_MS) && session.checksumAt(from - 1) !== null)
      checksums.unshift((session.checksumAt(--from) as number) | 0);
    if (!this.fetch) peer.sendAttempt({ type: 'probe', from, checksums });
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
      const state = this.attachments.attach(peer, 'evidence', bytesOf(saved));
      const calls = traceRandomCalls(this.session, tick);
      const answer = { type: 'evidence', tick, checksum, state, calls } as const;
      if (!isInline(state)) this.largeAnswers.set(peer, answer);
      peer.sendAttempt(answer);
      return;
    }
  }

  /** Hands over the difference, once the peer's state is here. */
  compare(
    peer: Peer,
    { tick, checksum, state, calls }: Message<'evidence'>,
    found: (difference: Difference) => void,
  ): void {
    const { game } = this.session;
    const saved = this.session.confirmedStateAt(tick);
    if (!saved || this.fetch) return;
    // The store will have let go of this tick by the time that a large state has come.
    const ours = game.createFrom(saved);
    const ourCalls = traceRandomCalls(this.session, tick);
    this.fetch = { aborted: false };
    this.attachments.open(peer, state, {
      signal: this.fetch,
      use: (bytes) => {
        const difference = differenceOf(tick, ours, game.createFromBytes(bytes));
        const checksums = { ...difference.checksums, remote: checksum };
        this.forget();
        found(withRandomCalls({ ...difference, checksums }, ourCalls, calls));
      },
      onFailure: () => this.forget(),
    });
  }
}
