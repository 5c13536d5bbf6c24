import type { Player } from '../body.ts';
import { seconds } from '../math/fixed.ts';
import type { World } from '../world.ts';

/** As long as a room keeps the seat of someone who is away. */
const TALLY_KEPT_TICKS = seconds(120);

export function clearTally(player: Player): void {
  player.freezes = 0;
  player.thaws = 0;
  player.timesFrozen = 0;
}

/** A person who comes back soon has their own tally again. Anyone else would be taking a bot's, and starts afresh. */
export function keepTally(world: World, player: Player): void {
  if (!world.version.freshTallies) return;
  if (player.bot) {
    if (player.tallyKeptTicks > 0) player.tallyKeptTicks--;
    return;
  }
  if (player.tallyKeptTicks === 0) clearTally(player);
  player.tallyKeptTicks = TALLY_KEPT_TICKS;
}
