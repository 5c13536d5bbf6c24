import type { AnySimulation } from '../game.ts';
import type { LocalPlayers } from './local-players.ts';
import type { RollbackSession } from './session.ts';

/** A device that is too slow falls behind instead of locking up. */
const MAX_CATCH_UP_MS = 1067;
const DEPTH_HISTORY_TICKS = 240;

/** Runs a session's ticks as they fall due. It outlives each match, and keeps count for the statistics. */
export class TickLoop {
  rollbacks = 0;
  stalledTicks = 0;
  private readonly depths = new Uint16Array(DEPTH_HISTORY_TICKS);
  private ticksRun = 0;
  private pendingDepth = 0;

  constructor(private readonly player: LocalPlayers) {}

  /**
   * Corrects the past, predicts up to `presentTick`, and confirms what is settled before `confirmLimit`.
   * Returns how many ticks stalled because the prediction window was full.
   */
  run(session: RollbackSession<AnySimulation>, presentTick: number, confirmLimit: number): number {
    const dueTick = Math.min(presentTick, session.tick + session.game.ticksIn(MAX_CATCH_UP_MS));
    this.player.readUntil(session.log, session.tick);
    this.countRollback(session.rollBack());
    while (session.tick < dueTick) {
      this.player.readUntil(session.log, this.player.readAhead(session.tick + 1));
      if (!session.advance()) break;
      this.countTick();
    }
    session.confirm(confirmLimit);

    const stalled = Math.max(0, dueTick - session.tick);
    this.stalledTicks += stalled;
    return stalled;
  }

  /** The ticks resimulated before each of the last ticks, oldest first. */
  recentDepths(): number[] {
    return Array.from(this.depths, (_, age) => this.depths[(this.ticksRun + age) % DEPTH_HISTORY_TICKS]);
  }

  private countRollback(depth: number): void {
    if (depth > 0) this.rollbacks++;
    this.pendingDepth += depth;
  }

  private countTick(): void {
    this.depths[this.ticksRun++ % DEPTH_HISTORY_TICKS] = this.pendingDepth;
    this.pendingDepth = 0;
  }
}
