import { findEye, type Player, Status } from '../body.ts';
import { EventKind } from '../events.ts';
import { standUpIfThereIsRoom } from '../movement/slide.ts';
import { firstSeatIn, MAX_SEATS } from '../seats.ts';
import { Phase, type World } from '../world.ts';
import { Harm } from './harm.ts';
import { moveToSpawnPoint, setStatus } from './spawn.ts';
import { credit } from './tally.ts';

/** These freeze on the spot. Any other harm only sends a player back to a spawn point. */
const FREEZING = Harm.Enemy | Harm.OwnSnowball | Harm.Lava | Harm.Slime;
/** These leave no place for a block to stand, whoever else hit on that tick. */
const DISPLACING = Harm.Telefrag | Harm.Crushing;

function freeze(world: World, player: Player): void {
  const { blamed } = player;
  for (let seat = 0; seat < MAX_SEATS; seat++)
    if (blamed & (1 << seat)) credit(world, world.players[seat], 'freezes');
  credit(world, player, 'timesFrozen');
  standUpIfThereIsRoom(world, player);
  setStatus(player, Status.Frozen);
  findEye(player, player.ghostPosition);
  world.events.addAt(EventKind.Freeze, player, firstSeatIn(blamed), blamed);
}

function knockOut(world: World, player: Player): void {
  world.events.addAt(EventKind.Knockout, player, firstSeatIn(player.blamed), player.harms);
  player.velocity.clear();
  setStatus(player, Status.Down);
}

/** Decides what becomes of a live player whose warmth has run out. */
export function freezeOrKnockOut(world: World, player: Player): void {
  const canFreeze = world.game.phase === Phase.Play && player.protectionTicks === 0;
  const freezesHere = player.harms & FREEZING && !(player.harms & DISPLACING);
  // Dying some other way soon after an enemy's hit is no escape.
  const isFleeing = player.blamed !== 0;
  if (canFreeze && (freezesHere || (isFleeing && moveToSpawnPoint(world, player)))) freeze(world, player);
  else knockOut(world, player);
}
