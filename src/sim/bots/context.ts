import type { Player } from '../body.ts';
import { POINT_BOX } from '../collision/box.ts';
import { sweepLevel } from '../collision/sweep.ts';
import type { Trace } from '../collision/trace.ts';
import { mulDiv, seconds, WHOLE } from '../math/fixed.ts';
import { randomBelow } from '../math/hash.ts';
import type { Vector } from '../math/vector.ts';
import { modeOf } from '../modes/index.ts';
import { Phase, type World } from '../world.ts';
import type { Memory, Observation } from './memory.ts';
import type { Graph } from './navigation/graph.ts';
import type { Routes } from './navigation/routes.ts';
import type { Skill } from './skill.ts';

/** A round that has gone on this long has swung enough, and one that has gone on that long should end. */
const HOLD_BACK_TICKS = seconds(45);
const HURRY_TICKS = seconds(70);
const HURRY_PERCENT = 70;

/** What a bot decides with on one tick. It has the level and its own body, but no other player. */
export interface BotContext {
  readonly graph: Graph;
  readonly routes: Routes;
  readonly memory: Memory;
  readonly trace: Trace;
  world: Pick<World, 'level' | 'rules' | 'gravity' | 'game'>;
  me: Player;
  skill: Skill;
  /** The newest look that is old enough to act on. */
  seen: Observation;
}

/** Through the level alone: doors and players are things that it would have to see. */
export function isLineClear({ world, trace }: BotContext, from: Vector, to: Vector, mask: number): boolean {
  sweepLevel(world.level, trace, from, to, POINT_BOX, mask);
  return trace.fraction === WHOLE;
}

function ticksPlayed({ game, rules }: BotContext['world']): number {
  return game.phase === Phase.Play ? rules.roundTicks - game.ticksLeft : 0;
}

/** Late in a round, a bot that paces rounds leaves other bots in their ice. Weak shots would never end one. */
export function skipsBotRescues(world: BotContext['world'], skill: Skill): boolean {
  return skill.holdBackPercent > 0 && ticksPlayed(world) > HURRY_TICKS;
}

/** How much it holds back for being ahead in this round. Late in a round it is below zero: it hurries. */
export function holdBackPercent({ skill, seen, world }: BotContext): number {
  const played = ticksPlayed(world);
  if (played > HURRY_TICKS) return -HURRY_PERCENT;
  if (played >= HOLD_BACK_TICKS || seen.advantage <= 0) return 0;
  return mulDiv(skill.holdBackPercent * seen.advantage, modeOf(world.rules).botRestraintPercent, 100);
}

export function chance({ memory }: BotContext, percent: number): boolean {
  return randomBelow(memory, 100) < percent;
}

export function between({ memory }: BotContext, lowest: number, highest: number): number {
  return lowest + randomBelow(memory, highest - lowest + 1);
}
