// Who plays whom. Teams are of three and bots are on Auto, unless a row says otherwise.

import { BotSkill } from '../../src/sim/bots/skill.ts';
import { modeNumber } from '../../src/sim/modes/index.ts';
import type { Series } from './series.ts';
import { type Person, TRICKS } from './stand-in.ts';

type Row = { title: string } & Omit<Series, 'rounds' | 'seed'>;

export const LARGE_ARENAS = ['station', 'glacier', 'floes'];

const average = (count: number, trick?: Person['trick']): Person[] =>
  Array(count).fill({ aim: 'average', trick });

function row(
  title: string,
  us: Person[],
  them: Person[],
  rules: Row['rules'] = {},
  arenas = LARGE_ARENAS,
): Row {
  return { title, us, them, rules, arenas };
}

const HARD = { botSkill: BotSkill.Hard };
const FISH_DUEL = { mode: modeNumber('fish'), teamSize: 1 };

export const TOPICS: Record<string, Row[]> = {
  friends: [
    row('six average people', average(3), average(3)),
    row('a poor player among five average', [{ aim: 'poor' }, ...average(2)], average(3)),
  ],
  odd: [
    row('two people against one', average(2), average(1)),
    row('three people against two', average(3), average(2)),
  ],
  bots: [
    row('a good player, Expert bots', [{ aim: 'good' }], [], { botSkill: BotSkill.Expert }),
    row('a poor player, Easy bots', [{ aim: 'poor' }], [], { botSkill: BotSkill.Easy }),
  ],
  'tricks-on-bots': [
    row('mixed play, Hard bots', average(1), [], HARD),
    ...TRICKS.map((trick) => row(`only \`${trick}\`, Hard bots`, average(1, trick), [], HARD)),
  ],
  'tricks-on-people': TRICKS.map((trick) =>
    row(`only \`${trick}\`, among five average`, [...average(1, trick), ...average(2)], average(3)),
  ),
  duel: [row('one against one, `fish`', average(1), average(1), FISH_DUEL, [...LARGE_ARENAS, 'rink'])],
};
