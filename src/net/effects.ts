// A rollback runs ticks again, and they emit their effects again, often a little moved in place or time.
// Each effect of the new run is paired with one that the old run played, and only those left over are new.

import type { EventQueue } from './event-queue.ts';
import type { AnySimulation } from './game.ts';
import type { RoomEvents } from './types.ts';

/** How far a rollback may move an effect that is still the same one. */
const MAX_SHIFT_MS = 200;

interface Emitter {
  readonly effects?: readonly unknown[];
  readonly confirmedEffects?: readonly unknown[];
}

interface Cue {
  readonly effect: unknown;
  readonly tick: number;
  /** The effect as text, with its numbers and without. */
  readonly exact: string;
  readonly rough: string;
}

/** Numbers are what a rollback corrects, apart from those that say whose or which effect it is. */
function toCue(effect: unknown, tick: number): Cue {
  const spell = (keeps: (key: string) => boolean) =>
    JSON.stringify(effect, (key, value) =>
      typeof value !== 'number' && typeof value !== 'bigint' ? value : keeps(key) ? `${value}` : 0,
    );
  return { effect, tick, exact: spell(() => true), rough: spell((key) => ['', 'id', 'seat'].includes(key)) };
}

export class EffectFilter {
  private readonly maxShiftTicks: number;
  /** Played, and part of the present prediction. */
  private standing: Cue[] = [];
  /** Played, and then rolled back. */
  private undone: Cue[] = [];
  private waiting: Cue[] = [];
  private lastTick = 0;

  constructor(maxShiftTicks: number) {
    this.maxShiftTicks = maxShiftTicks;
  }

  /** Takes the effects of a predicted step. A tick that does not follow the last one begins a rollback. */
  add(effects: readonly unknown[], tick: number): void {
    if (tick <= this.lastTick) {
      this.undone = this.undone.concat(this.standing.filter((cue) => cue.tick >= tick));
      this.standing = this.standing.filter((cue) => cue.tick < tick);
      this.waiting = this.waiting.filter((cue) => cue.tick < tick);
    }
    this.lastTick = tick;
    for (const effect of effects) this.waiting.push(toCue(effect, tick));
  }

  /** The effects to play. Call it when a rollback is over, so that exact pairs are all found before rough ones. */
  takeNew(confirmedTick: number): Cue[] {
    const fresh = this.waiting
      .filter((cue) => !this.pair(cue, 'exact'))
      .filter((cue) => !this.pair(cue, 'rough'));
    const isRecent = ({ tick }: Cue) => tick > confirmedTick - this.maxShiftTicks;
    this.standing = this.standing.concat(this.waiting).filter(isRecent);
    this.undone = this.undone.filter(isRecent);
    this.waiting = [];
    return fresh;
  }

  private pair(cue: Cue, likeness: 'exact' | 'rough'): boolean {
    let nearest = -1;
    let nearestShift = this.maxShiftTicks + 1;
    for (const [at, other] of this.undone.entries()) {
      const shift = Math.abs(other.tick - cue.tick);
      if (shift < nearestShift && other[likeness] === cue[likeness]) [nearest, nearestShift] = [at, shift];
    }
    if (nearest >= 0) this.undone.splice(nearest, 1);
    return nearest >= 0;
  }
}

/** Raises a room's `effect` events, for a game whose simulation has `effects`. */
export function playEffectsOnce<S extends AnySimulation>(events: EventQueue<S>): void {
  let stop = () => {};
  events.on('matchStart', (match) => {
    stop();
    if (!Array.isArray((match.predicted as Emitter).effects)) return;
    const play = (effect: unknown, tick: number) =>
      events.emit('effect', effect as Parameters<RoomEvents<S>['effect']>[0], tick);
    const filter = new EffectFilter(match.game.ticksIn(MAX_SHIFT_MS));
    let playedTick = 0;
    const stops = [
      events.on('predicted', (simulation, tick, resimulated) => {
        filter.add((simulation as Emitter).effects ?? [], tick);
        if (resimulated) return;
        for (const cue of filter.takeNew(match.confirmedTick)) play(cue.effect, cue.tick);
      }),
      events.on('confirmed', (simulation, tick) => {
        // A repair goes back, and confirms some ticks a second time.
        if (tick <= playedTick) return;
        playedTick = tick;
        for (const effect of (simulation as Emitter).confirmedEffects ?? []) play(effect, tick);
      }),
    ];
    stop = () => {
      for (const each of stops) each();
    };
  });
}
