// Watches a match from outside. It reads only the world and the commands, never a bot's memory, so a bot
// that believes that it is getting somewhere is still found out.

import { hasBody, type Player, Status } from '../body.ts';
import type { Command } from '../command.ts';
import { EventKind } from '../events.ts';
import { isInSolid, isOutside } from '../invariants.ts';
import { type Ticks, units } from '../math/fixed.ts';
import { type Point, Vector } from '../math/vector.ts';
import { MAX_SEATS, NONE } from '../seats.ts';
import type { World } from '../world.ts';

/** More than a jump's height, so that hopping on the spot or rattling in a corner is not headway. */
const HEADWAY = units(64);

interface Stall {
  ticks: Ticks;
  seat: number;
  /** The world's tick at its end. */
  tick: number;
  position: Point;
}

export class MatchStats {
  freezes = 0;
  thaws = 0;
  /** Deaths that did not freeze: falls, drowning, and giving up. */
  knockouts = 0;
  draws = 0;
  readonly wins = [0, 0];
  /** How long each finished round lasted. */
  readonly roundTicks: Ticks[] = [];
  /** Ticks on which any live player or block was in solid, and outside the level. */
  ticksInSolid = 0;
  ticksOutside = 0;
  /** The most ticks that anyone spent asking to move without making headway. Pauses do not reset it. */
  longestStall: Stall = { ticks: 0, seat: NONE, tick: 0, position: [0, 0, 0] };
  private roundStart = 0;
  private readonly stalls = Array.from({ length: MAX_SEATS }, () => ({
    lastProgress: new Vector(),
    ticks: 0,
  }));

  /** Call after every step, with the commands that it ran. */
  watch(world: World, commands: readonly Command[]): void {
    this.countEvents(world);
    const bodies = world.players.filter(hasBody);
    if (bodies.some((body) => isInSolid(world, body))) this.ticksInSolid++;
    if (bodies.some((body) => isOutside(world, body))) this.ticksOutside++;
    for (const player of world.players) this.watchHeadway(world, player, commands[player.seat]);
  }

  private countEvents({ events, game }: World): void {
    for (let at = 0; at < events.count; at++) {
      const { kind, value } = events.at(at);
      if (kind === EventKind.Freeze) this.freezes++;
      if (kind === EventKind.Thaw) this.thaws++;
      if (kind === EventKind.Knockout) this.knockouts++;
      if (kind === EventKind.RoundStart) this.roundStart = game.tick;
      if (kind !== EventKind.RoundEnd) continue;
      this.roundTicks.push(game.tick - this.roundStart);
      if (value === NONE) this.draws++;
      else this.wins[value]++;
    }
  }

  private watchHeadway(world: World, player: Player, command: Command): void {
    const { seat, position } = player;
    const stall = this.stalls[seat];
    if (player.status !== Status.Alive || position.distanceTo(stall.lastProgress) > HEADWAY) {
      stall.lastProgress.copy(position);
      stall.ticks = 0;
    } else if ((command.forward !== 0 || command.right !== 0) && ++stall.ticks > this.longestStall.ticks) {
      this.longestStall = { ticks: stall.ticks, seat, tick: world.game.tick, position: position.toPoint() };
    }
  }
}
