import { type Extras, NO_ACTIONS, type PackedAction, type PackedPlayer, samePlayer } from '../extras.ts';
import type { MatchGame } from '../match-game.ts';
import type { CommandLog, Track } from './command-log.ts';
import type { AttachedAction } from './input-queue.ts';
import { endFor } from './seat-spans.ts';

/** From a tick on, a seat has another holder, or its holder has another name or other data. */
export interface PlayerChange {
  readonly seat: number;
  readonly from: number;
  readonly player: PackedPlayer | null;
}

/** Those that came with the tick's own command, and with any that a fill has just passed over. */
function actionsDue({ span, queue }: Track, tick: number): readonly AttachedAction[] {
  if (tick < span.from || tick >= span.until) return NO_ACTIONS;
  return queue.actionsIn(Math.min(tick, endFor(span, tick - 1)), Math.min(tick + 1, endFor(span, tick)));
}

const isSameChange = (ours: PlayerChange, theirs: PlayerChange) =>
  ours.seat === theirs.seat && ours.from === theirs.from && samePlayer(ours.player, theirs.player);

/** Reads the actions and the players of any tick. */
export class ExtrasLog {
  private changes: readonly PlayerChange[] = [];
  /** For each stretch with the same players, what a tick with no actions is given. Such a tick allocates nothing. */
  private stretches: { readonly from: number; readonly quiet: Extras }[];

  constructor(
    private readonly log: CommandLog,
    private readonly game: MatchGame,
  ) {
    this.stretches = [{ from: 0, quiet: { actions: NO_ACTIONS, players: game.start.seated } }];
  }

  /** The changes since the match was started, in order of tick. */
  setPlayers(changes: readonly PlayerChange[]): void {
    const known = this.changes;
    if (changes.length === known.length && changes.every((change, at) => isSameChange(change, known[at])))
      return;
    this.changes = changes;
    this.log.changedFrom = 0;
    this.stretches.length = 1;
    let { players } = this.stretches[0].quiet;
    for (const { seat, from, player } of changes) {
      const before = players;
      players = Array.from({ length: this.game.seats }, (_, at) =>
        at === seat ? player : (before[at] ?? null),
      );
      this.stretches.push({ from, quiet: { actions: NO_ACTIONS, players } });
    }
  }

  at(tick: number): Extras {
    const { stretches, game } = this;
    let stretch = stretches.length - 1;
    while (stretch > 0 && stretches[stretch].from > tick) stretch--;
    const { quiet } = stretches[stretch];
    if (game.actions.length === 0) return quiet;
    const actions: PackedAction[] = [];
    for (const track of this.log.tracks)
      for (const { id, index, payload } of actionsDue(track, tick))
        actions.push({ id, seat: track.span.seat, name: game.actions[index], payload });
    return actions.length > 0
      ? { actions: actions.sort((a, b) => a.seat - b.seat), players: quiet.players }
      : quiet;
  }
}
