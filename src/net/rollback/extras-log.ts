import { type Extras, NO_ACTIONS, type PackedAction } from '../extras.ts';
import type { MatchGame } from '../match-game.ts';
import type { CommandLog, Track } from './command-log.ts';
import type { AttachedAction } from './input-queue.ts';
import { endFor } from './seat-spans.ts';

/** Those that came with the tick's own command, and with any that a fill has just passed over. */
export function actionsDue({ span, queue }: Track, tick: number): readonly AttachedAction[] {
  if (tick < span.from || tick >= span.until) return NO_ACTIONS;
  return queue.actionsIn(Math.min(tick, endFor(span, tick - 1)), Math.min(tick + 1, endFor(span, tick)));
}

/** Whether two readings of one tick would be simulated alike. */
export function sameExtras(ours: Extras, theirs: Extras): boolean {
  if (ours === theirs) return true;
  if (ours.players !== theirs.players || ours.actions.length !== theirs.actions.length) return false;
  return ours.actions.every(({ payload }, at) => payload === theirs.actions[at].payload);
}

/** Reads the actions and the players of any tick from a command log. */
export class ExtrasLog {
  private readonly log: CommandLog;
  private readonly names: readonly string[];
  /** For a tick with no actions, which so allocates nothing. */
  private quiet: Extras;

  constructor(log: CommandLog, game: MatchGame) {
    this.log = log;
    this.names = game.actions;
    this.quiet = { actions: NO_ACTIONS, players: game.start.seated };
  }

  at(tick: number): Extras {
    const { quiet } = this;
    if (this.names.length === 0) return quiet;
    const actions: PackedAction[] = [];
    for (const track of this.log.tracks)
      for (const { index, payload } of actionsDue(track, tick))
        actions.push({ seat: track.span.seat, name: this.names[index], payload });
    return actions.length > 0
      ? { actions: actions.sort((a, b) => a.seat - b.seat), players: quiet.players }
      : quiet;
  }
}
