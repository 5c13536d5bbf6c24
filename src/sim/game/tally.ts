import { type Player, Status, TALLY } from '../body.ts';
import { Button, type Command } from '../command.ts';
import { EventKind } from '../events.ts';
import { seconds } from '../math/fixed.ts';
import { NONE } from '../seats.ts';
import { Phase, type World } from '../world.ts';
import { seatCount } from './teams.ts';

export type Tally = keyof typeof TALLY;
export const TALLIES = Object.keys(TALLY) as readonly Tally[];
export type Tallies = Record<Tally, number>;

/** How much someone did. Holding the fish for 5 s is worth one freeze. */
export const meritOf = ({ freezes, thaws, fishTicks }: Tallies) => freezes + thaws + fishTicks / seconds(5);

/** As long as a room keeps the seat of someone who is away. With `personalTallies` it does not run down. */
const TALLY_KEPT_TICKS = seconds(120);

/** A finished match's tallies and outfits no longer change, whoever comes or goes. */
export function isResultFixed(world: World): boolean {
  return world.version.personalTallies && world.game.phase === Phase.MatchEnd;
}

/** Counts one for a player, unless they are a bot who stands in for someone. */
export function credit(world: World, player: Player, tally: Tally): void {
  const standsIn = world.version.personalTallies && player.bot !== 0 && player.tallyKeptTicks > 0;
  if (!standsIn && !isResultFixed(world)) player[tally]++;
}

export function clearTally(player: Player): void {
  for (let at = 0; at < TALLIES.length; at++) player[TALLIES[at]] = 0;
}

/** A person who comes back to their seat has their own tally again. Anyone else starts afresh. */
export function keepTally(world: World, player: Player, { buttons }: Command): void {
  const { freshTallies, personalTallies } = world.version;
  if (!freshTallies || isResultFixed(world)) return;
  if (personalTallies && buttons & Button.Vacated && player.tallyKeptTicks > 0) {
    clearTally(player);
    player.tallyKeptTicks = 0;
  }
  if (player.bot) {
    if (!personalTallies && player.tallyKeptTicks > 0) player.tallyKeptTicks--;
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
    if (kind === EventKind.Jump) credit(world, players[seat], 'jumps');
    if (other === NONE || players[other].team === players[seat].team) continue;
    if (kind === EventKind.Hurt) credit(world, players[other], 'hits');
    if (kind === EventKind.Tag) credit(world, players[seat], 'tags');
  }
  for (let seat = 0; seat < seatCount(world); seat++) {
    if (players[seat].sliding && players[seat].status === Status.Alive)
      credit(world, players[seat], 'slideTicks');
  }
}
