import type { Player } from '../body.ts';
import { seatCount } from '../game/teams.ts';
import type { World } from '../world.ts';
import { BotSkill, SUBSTITUTE } from './skill.ts';

/** A side that is short of people gets a substitute for each that it lacks, and other bots are Normal. */
function autoSkill(world: World, bot: Player): number {
  let ours = 0;
  let theirs = 0;
  let earlierBots = 0;
  for (let seat = 0; seat < seatCount(world); seat++) {
    const other = world.players[seat];
    if (other === bot) continue;
    if (other.team !== bot.team) theirs += 1 - other.bot;
    else if (!other.bot) ours++;
    else if (seat < bot.seat) earlierBots++;
  }
  // People who play against bots alone should win a little more often than not.
  if (ours === 0) return theirs > 1 ? BotSkill.Hard : BotSkill.Normal;
  return earlierBots < theirs - ours ? SUBSTITUTE : BotSkill.Normal;
}

/** The index in `SKILLS` that a bot plays at now. */
export function skillOf(world: World, bot: Player): number {
  const { botSkill, botSkill0, botSkill1 } = world.rules;
  const chosen = bot.team === 0 ? botSkill0 : botSkill1;
  if (chosen !== BotSkill.Auto) return chosen;
  return botSkill === BotSkill.Auto ? autoSkill(world, bot) : botSkill;
}
