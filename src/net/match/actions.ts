import type { PackedAction } from '../extras.ts';
import type { AnySimulation } from '../game.ts';
import type { Roster } from '../membership/roster.ts';
import type { Track } from '../rollback/command-log.ts';
import type { AttachedAction } from '../rollback/input-queue.ts';
import { Outbox } from '../rollback/outbox.ts';
import type { RollbackSession } from '../rollback/session.ts';

export const NO_MATCH = 'The action did not run, since there is no match.';
const NO_SEAT = 'The action did not run, since its player has no seat.';
const MATCH_ENDED = 'The match ended before the action was confirmed.';

export interface AskedAction {
  readonly action?: PackedAction;
  readonly tick: Promise<number>;
}

/** The actions that this peer's players ask for in one match. */
export class Actions {
  /** By local player. */
  private readonly outboxes = new Map<number, Outbox>();
  /** Of seats that have been given up, until their last ticks are confirmed. */
  private closing: Outbox[] = [];

  constructor(
    private readonly roster: Roster,
    private readonly session: RollbackSession<AnySimulation>,
    private readonly random: () => number,
  ) {}

  ask(name: string, given: unknown, local: number): AskedAction {
    const { session } = this;
    const payload = session.game.packPayload(name, given);
    const seat = this.roster.mySeats[local] ?? null;
    if (seat === null || seat >= session.game.seats) return { tick: Promise.reject(new Error(NO_SEAT)) };
    this.update();
    const outbox = this.outboxes.get(local) ?? new Outbox(session, seat, (this.random() * 2 ** 32) | 0);
    this.outboxes.set(local, outbox);
    const action = { id: outbox.nextId, seat, name, payload };
    return { action, tick: outbox.add(session.game.actions.indexOf(name), payload) };
  }

  /** What goes with a local player's next command. */
  take(local: number, track: Track): readonly AttachedAction[] | undefined {
    const outbox = this.outboxes.get(local);
    return outbox?.seat === track.span.seat && !outbox.isDisplaced ? outbox.take(track) : undefined;
  }

  update(): void {
    if (this.outboxes.size === 0 && this.closing.length === 0) return;
    for (const [local, outbox] of this.outboxes) {
      outbox.settle();
      if (outbox.seat === this.roster.mySeats[local] && !outbox.isDisplaced) continue;
      this.outboxes.delete(local);
      this.closing.push(outbox);
    }
    for (const outbox of this.closing) if (!outbox.isInFlight) outbox.abandon(NO_SEAT);
    this.closing = this.closing.filter(({ isInFlight }) => isInFlight);
  }

  end(): void {
    for (const outbox of [...this.outboxes.values(), ...this.closing]) outbox.abandon(MATCH_ENDED);
  }
}
