// In every history, each player's actions run exactly once, in the order in which they were asked for, and as they
// were asked for. None is lost while its player keeps the seat.

import { type PackedAction, sameBytes } from '../../net/extras.ts';
import type { AnySimulation } from '../../net/game.ts';
import type { Page } from '../page.ts';
import { failureAt } from './failure.ts';
import type { Input } from './histories.ts';

/** One local player of one page, for as long as they have one seat in one match. */
interface Asker {
  readonly seat: number;
  asked: number;
}

/** How many of each asker's actions have run. */
type Counts = ReadonlyMap<Asker, number>;

export class ActionChecker<S extends AnySimulation> {
  /** By id, which is all that is taken from the netcode. */
  private readonly asked = new Map<
    unknown,
    PackedAction & { readonly asker: Asker; readonly serial: number }
  >();
  /** By page, and then by local player. */
  private readonly askers = new Map<Page<S>, Map<number, Asker>>();
  private readonly counts = new WeakMap<Input, Counts>();

  watch(page: Page<S>): void {
    const { room } = page;
    const askers = new Map<number, Asker>();
    this.askers.set(page, askers);
    room.onAction = (action, local) => {
      const asker = askers.get(local) ?? { seat: action.seat, asked: 0 };
      askers.set(local, asker);
      this.asked.set(action.id, { ...action, asker, serial: asker.asked++ });
    };
    room.on('matchEnd', () => askers.clear());
    room.on('change', () => {
      for (const [local, { seat }] of askers) if (room.roster.mySeats[local] !== seat) askers.delete(local);
    });
  }

  check(page: Page<S>, input: Input, tick: number): void {
    const before = input.parent && this.counts.get(input.parent);
    const { actions } = input.extras;
    if (actions.length === 0 && before) this.counts.set(input, before);
    if (actions.length === 0) return;
    const counts = new Map(before);
    for (const { id, seat, name, payload } of actions) {
      const asked = this.asked.get(id);
      if (asked?.seat !== seat || asked.name !== name || !sameBytes(asked.payload, payload))
        throw failureAt(page, `ran an action that seat ${seat} never asked for`, tick);
      const due = counts.get(asked.asker) ?? 0;
      if (asked.serial !== due)
        throw failureAt(
          page,
          `ran an action of seat ${seat} ${asked.serial < due ? 'twice' : 'out of order'}`,
          tick,
        );
      counts.set(asked.asker, due + 1);
    }
    this.counts.set(input, counts);
  }

  /** Returns a test of whether all that the page has asked for so far has run in a history. */
  expectAll(page: Page<S>): (input: Input) => boolean {
    const askers = this.askers.get(page) ?? new Map<number, Asker>();
    const due = [...askers].map(([local, asker]) => ({ local, asker, count: asker.asked }));
    return (input) =>
      due.every(
        ({ local, asker, count }) =>
          askers.get(local) !== asker || (this.counts.get(input)?.get(asker) ?? 0) >= count,
      );
  }
}
