import { seatCount } from '../game/teams.ts';
import type { World } from '../world.ts';
import { BotSkill } from './skill.ts';

/** The skill of the bots on a team with this many people, against one with that many. */
export function autoSkill(people: number, opposingPeople: number): number {
  if (people === opposingPeople) return BotSkill.Normal;
  return people > opposingPeople ? BotSkill.Easy : BotSkill.Hard;
}

function countPeople(world: World, team: number): number {
  let people = 0;
  for (let seat = 0; seat < seatCount(world); seat++) {
    if (world.players[seat].team === team && !world.players[seat].bot) people++;
  }
  return people;
}

/** The `BotSkill` that a team's bots play at now, which is never Auto. */
export function skillOfTeam(world: World, team: number): number {
  const { botSkill, botSkill0, botSkill1 } = world.rules;
  const chosen = team === 0 ? botSkill0 : botSkill1;
  if (chosen !== BotSkill.Auto) return chosen;
  if (botSkill !== BotSkill.Auto) return botSkill;
  return autoSkill(countPeople(world, team), countPeople(world, 1 - team));
}
