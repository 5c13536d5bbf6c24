// A healthy core is a majority whose links to each other work. Whatever happens to everyone else, none of its
// members stalls, takes a snapshot, goes on alone or has a command ignored.

import type { AnySimulation } from '../../net/game.ts';
import type { MatchGame } from '../../net/match-game.ts';
import { hashCommand } from '../command-audit.ts';
import type { Page } from '../page.ts';
import { failureAt } from './failure.ts';

/** Beyond four round trips. A core that confirms nothing for longer has made no progress. */
const MAX_WAIT_MS = 2000;

export interface CoreFigures {
  /** The most ticks that a member of the core resimulated at once. */
  deepestRollback: number;
  /** The longest that one of them waited for a tick to be confirmed. */
  longestWaitMs: number;
}

export class LivenessChecker<S extends AnySimulation> {
  readonly figures: CoreFigures = { deepestRollback: 0, longestWaitMs: 0 };
  private readonly maxWaitMs: number;
  /** By seat, and then by tick. */
  private readonly pressed = new Map<number, number[]>();

  constructor(
    private readonly game: MatchGame<S>,
    core: readonly Page<S>[],
    roundTripMs: number,
  ) {
    this.maxWaitMs = MAX_WAIT_MS + 4 * roundTripMs;
    for (const page of core) this.watch(page);
  }

  private watch(page: Page<S>): void {
    const { room } = page;
    const fail = (what: string) => {
      throw failureAt(page, `is in the healthy core, but ${what}`, room.match?.tick ?? 0);
    };
    const pressed: number[] = [];
    this.pressed.set(room.me?.seat as number, pressed);
    page.commandListeners.push((command, tick, _seat, local) => {
      if (local === 0) pressed[tick] = hashCommand(this.game.commandFields, tick, command, 0);
    });
    room.on('snapshot', () => fail('took a snapshot'));
    room.on('matchEnd', () => fail('lost its match'));
    room.on('change', () => room.lineage.length > 1 && fail('went on alone'));
    room.on('confirmed', (_simulation, tick, commands, humans) =>
      this.checkCommands(page, tick - 1, commands, humans),
    );
    let present = 0;
    room.on('predicted', (_simulation, tick, resimulated) => {
      const { figures } = this;
      const waitMs = (tick - (room.match?.confirmedTick ?? 0)) * this.game.tickMs;
      present = Math.max(present, tick);
      if (resimulated) figures.deepestRollback = Math.max(figures.deepestRollback, present - tick + 1);
      figures.longestWaitMs = Math.max(figures.longestWaitMs, waitMs);
      if (waitMs > this.maxWaitMs) fail(`waited over ${this.maxWaitMs} ms for a confirmed tick`);
    });
  }

  private checkCommands(witness: Page<S>, tick: number, commands: Int32Array, humans: number): void {
    const fields = this.game.commandFields;
    for (const [seat, pressed] of this.pressed) {
      // Its first few commands were pressed before the check began.
      if (pressed.length === 0 || (pressed[tick] === undefined && tick < pressed.length)) continue;
      if (
        !(humans & (1 << seat)) ||
        pressed[tick] !== hashCommand(fields, tick, commands, seat * fields.length)
      )
        throw failureAt(witness, `ignored a command of seat ${seat}, which is in the healthy core,`, tick);
    }
  }
}
