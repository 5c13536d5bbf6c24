// What players show and tell each other: outfits, pings and emotes. None of it affects play. It is in the state so
// that late joiners and replays have it, and so that every peer holds a player to the same rate.

import { findEye, hasBody, type Player, Status } from '../body.ts';
import { POINT_BOX } from '../collision/box.ts';
import { sweep } from '../collision/sweep.ts';
import { seatOfThing, Trace } from '../collision/trace.ts';
import { Call, type Command } from '../command.ts';
import { EventKind } from '../events.ts';
import { Mask } from '../level-data.ts';
import { seconds, units } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import type { World } from '../world.ts';
import { isResultFixed } from './tally.ts';

/** What a ping says. */
export const Ping = { Place: 1, Enemy: 2, ThawMe: 3 } as const;

/** How long each shows. An emote must end before the next, and a ping can be moved after `PING_GAP_TICKS`. */
export const EMOTE_TICKS = seconds(2);
export const PING_TICKS = seconds(4);
const PING_GAP_TICKS = seconds(1.5);
const PING_RANGE = units(4096);
const OUTFIT_MASK = 63;

const trace = new Trace();
const eye = new Vector();
const aim = new Vector();
const end = new Vector();

function pingAhead(world: World, player: Player): void {
  aim.setDirection(player.aimYaw, player.aimPitch);
  end.copy(findEye(player, eye)).addScaled(aim, PING_RANGE);
  sweep(world, trace, eye, end, POINT_BOX, Mask.Shot, player.seat);
  const seat = seatOfThing(trace.thing);
  const isEnemy =
    seat !== NONE && world.players[seat].status === Status.Alive && world.players[seat].team !== player.team;
  player.ping = isEnemy ? Ping.Enemy : Ping.Place;
  player.pingPosition.copy(trace.position);
}

function ping(world: World, player: Player): void {
  if (!hasBody(player) || player.pingTicks > PING_TICKS - PING_GAP_TICKS) return;
  if (player.status === Status.Alive) pingAhead(world, player);
  else player.ping = Ping.ThawMe;
  player.pingTicks = PING_TICKS;
  world.events.addAt(EventKind.Ping, player, NONE, player.ping);
}

export function handleCalls(world: World, player: Player, { call, outfit }: Command): void {
  if (!isResultFixed(world)) player.outfit = outfit & OUTFIT_MASK;
  if (player.emoteTicks > 0) player.emoteTicks--;
  if (player.pingTicks > 0) player.pingTicks--;
  if (call === Call.Ping) ping(world, player);
  if (call < Call.Wave || call > Call.Bow || player.emoteTicks > 0 || !hasBody(player)) return;
  player.emote = call;
  player.emoteTicks = EMOTE_TICKS;
  world.events.addAt(EventKind.Emote, player, NONE, call);
}
