import type { EventQueue } from './event-queue.ts';
import type { AnySimulation, Game } from './game.ts';
import { GameError } from './game-error.ts';
import { MatchGame } from './match-game.ts';
import type { RoomOptions } from './types.ts';
import { unpackOpaque } from './wire/opaque.ts';
import type { MatchRecord } from './wire/records.ts';

interface Loading<S extends AnySimulation> {
  /** By the time that a step runs, a listener may have closed the room or started yet another match. */
  isWanted(): boolean;
  loaded(game: MatchGame<S>): void;
  failed(error: unknown): void;
}

/** Asks the program for a match's game, once the events so far are out. The answer comes in a transition. */
export function loadMatchGame<S extends AnySimulation>(
  events: EventQueue<S>,
  options: Pick<RoomOptions<S>, 'loadGame'>,
  record: MatchRecord,
  loading: Loading<S>,
): void {
  const step = (action: () => void) => () => {
    if (!loading.isWanted()) return;
    try {
      action();
    } catch (error) {
      loading.failed(error instanceof GameError ? error.cause : error);
    }
  };
  const takeUp = (game: Game<S>) =>
    loading.loaded(
      MatchGame.of(game, { setup: unpackOpaque(record.setup), seed: record.id }).withSeated(record.seated),
    );
  const resolved = (game: Game<S>) => events.transition(step(() => takeUp(game)));
  const rejected = (error: unknown) => events.transition(step(() => loading.failed(error)));
  events.afterEvents(
    step(() => {
      const game = options.loadGame(unpackOpaque(record.setup));
      if ('then' in game) game.then(resolved, rejected);
      else takeUp(game);
    }),
  );
}
