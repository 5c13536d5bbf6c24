import type { AnySimulation } from '../../net/game.ts';
import type { MatchGame } from '../../net/match-game.ts';
import { hashCommand } from '../command-audit.ts';
import type { Page } from '../page.ts';
import { failureAt } from './failure.ts';

/** Every confirmed command was pressed by its player, or lies in a fill that the room state declares. */
export class Presses<S extends AnySimulation> {
  /** By tick, the hashes of what was pressed. Branches and matches can each have their own. */
  private readonly pressed: number[][] = [];

  constructor(private readonly game: MatchGame<S>) {}

  watch(page: Page<S>): void {
    page.commandListeners.push((command, tick, seat) => {
      this.pressed[tick] ??= [];
      this.pressed[tick].push(this.hash(page, seat, command, 0));
    });
  }

  check(page: Page<S>, tick: number, commands: Int32Array, humans: number): void {
    const { seats, commandFields } = this.game;
    for (let seat = 0; seat < seats; seat++) {
      if (!(humans & (1 << seat))) continue;
      const hash = this.hash(page, seat, commands, seat * commandFields.length);
      if (!this.pressed[tick]?.includes(hash) && !this.isFilled(page, seat, tick))
        throw failureAt(page, `confirmed a command that seat ${seat} never pressed`, tick);
    }
  }

  private isFilled({ room }: Page<S>, seat: number, tick: number): boolean {
    return (room.roster.roomState?.match?.spans ?? []).some(
      (span) =>
        span.seat === seat &&
        [...span.fills, { from: span.end, until: span.until }].some(
          ({ from, until }) => from <= tick && tick < until,
        ),
    );
  }

  private hash({ room }: Page<S>, seat: number, words: Int32Array, offset: number): number {
    return hashCommand(this.game.commandFields, (room.match?.id ?? 0) + seat, words, offset);
  }
}
