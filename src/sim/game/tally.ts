import { type Player, Status } from '../body.ts';
import { EventKind } from '../events.ts';
import { seconds } from '../math/fixed.ts';
import { NONE } from '../seats.ts';
import { Phase, type World } from '../world.ts';
import { seatCount } from './teams.ts';

/** What is counted for each player over a match. */
export const TALLIES = [
  'freezes',
  'thaws',
  'timesFrozen',
  'hits',
  'tags',
  'slideThaws',
  'cocoas',
  'fishTicks',
  'slideTicks',
  'jumps',
] as const;

/** As long as a room keeps the seat of someone who is away. */
const TALLY_KEPT_TICKS = seconds(120);

export function clearTally(player: Player): void {
  for (let at = 0; at < TALLIES.length; at++) player[TALLIES[at]] = 0;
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

/** Counts what this tick's events and postures show, for the awards. No rule depends on these tallies. */
export function countDeeds(world: World): void {
  const { events, players } = world;
  if (!world.version.fullTallies || world.game.phase !== Phase.Play) return;
  for (let at = 0; at < events.count; at++) {
    const { kind, seat, other } = events.at(at);
    if (kind === EventKind.Jump) players[seat].jumps++;
    if (other === NONE || players[other].team === players[seat].team) continue;
    if (kind === EventKind.Hurt) players[other].hits++;
    if (kind === EventKind.Tag) players[seat].tags++;
  }
  for (let seat = 0; seat < seatCount(world); seat++) {
    if (players[seat].sliding && players[seat].status === Status.Alive) players[seat].slideTicks++;
  }
}
