import { EffectFilter } from './effect-filter.ts';
import type { EventQueue } from './event-queue.ts';
import type { AnySimulation } from './game.ts';
import type { RoomEvents } from './types.ts';

/** How far a rollback may move an effect that is still the same one. */
const MAX_SHIFT_MS = 200;

interface Emitter {
  readonly effects?: readonly unknown[];
  readonly confirmedEffects?: readonly unknown[];
}

const spell = (effect: unknown, keepsNumber: (key: string) => boolean) =>
  JSON.stringify(effect, (key, value) =>
    typeof value !== 'number' && typeof value !== 'bigint' ? value : keepsNumber(key) ? `${value}` : 0,
  );

/** Numbers are what a rollback corrects, apart from those that say whose or which effect it is. */
export const EFFECT_KEYS = [
  (effect: unknown) => spell(effect, () => true),
  (effect: unknown) => spell(effect, (key) => ['', 'id', 'seat'].includes(key)),
];

/** Raises a room's `effect` events, for a game whose simulation has `effects`. */
export function playEffectsOnce<S extends AnySimulation>(events: EventQueue<S>): void {
  let stop = () => {};
  events.on('matchStart', (match) => {
    stop();
    if (!Array.isArray((match.predicted as Emitter).effects)) return;
    const play = (effect: unknown, tick: number) =>
      events.emit('effect', effect as Parameters<RoomEvents<S>['effect']>[0], tick);
    const filter = new EffectFilter(match.game.ticksIn(MAX_SHIFT_MS), EFFECT_KEYS);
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
