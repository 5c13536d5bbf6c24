import { Status } from '../../sim/body.ts';
import { TICKS_PER_SECOND, type Ticks } from '../../sim/math/fixed.ts';
import { Phase, type World } from '../../sim/world.ts';

const inSeconds = (ticks: Ticks) => `${Math.max(1, Math.ceil(ticks / TICKS_PER_SECOND))} s`;
/** A second press within this long of a warning means it. */
const INSIST_TICKS = 3 * TICKS_PER_SECOND;

/** Stands before the Respawn command, which the simulation ignores or punishes without a word. */
export class RespawnGuard {
  private warnedAtTick = Number.NEGATIVE_INFINITY;

  /** Why a press should not be sent, or nothing if it should. */
  objection({ players, game }: World, seat: number): string | undefined {
    const { status, respawnCooldown, blamed, blameTicks, protectionTicks } = players[seat];
    if (status === Status.Frozen) return 'You cannot respawn while frozen. A teammate can thaw you.';
    if (status !== Status.Alive) return 'You are already on your way back.';
    if (game.phase === Phase.Countdown) return 'You cannot respawn until the round starts.';
    if (respawnCooldown > 0) return `You can respawn again in ${inSeconds(respawnCooldown)}.`;
    const wouldFreeze = blamed !== 0 && game.phase === Phase.Play && protectionTicks === 0;
    if (!wouldFreeze || game.tick - this.warnedAtTick <= INSIST_TICKS) return undefined;
    this.warnedAtTick = game.tick;
    return `You were just hit, so respawning would freeze you. Wait ${inSeconds(blameTicks)}, or press again.`;
  }
}
