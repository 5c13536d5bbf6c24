import type { Tally } from '../../sim/game/tally.ts';
import { TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import type { IconName } from './icons.tsx';
import type { Performance } from './result.ts';

export interface Award {
  title: string;
  /** What the player did to earn it. */
  deed: string;
  icon: IconName;
}

interface Contest {
  title: string;
  icon: IconName;
  /** More is better, and 0 earns nothing. */
  measure(player: Performance, players: readonly Performance[]): number;
  deed(player: Performance): string;
}

const times = (count: number) => (count === 1 ? 'once' : count === 2 ? 'twice' : `${count} times`);

function counting(title: string, icon: IconName, tally: Tally, one: string, many = `${one}s`): Contest {
  const measure = (player: Performance) => player[tally];
  return { title, icon, measure, deed: (player) => `${player[tally]} ${player[tally] === 1 ? one : many}` };
}

function timing(title: string, icon: IconName, tally: Tally, doing: string): Contest {
  const measure = (player: Performance) => Math.floor(player[tally] / TICKS_PER_SECOND);
  return { title, icon, measure, deed: (player) => `${measure(player)} s ${doing}` };
}

/** The prouder ones first: someone who leads in several gets the first of them. */
const CONTESTS: readonly Contest[] = [
  timing('Fishmonger', 'fish', 'fishTicks', 'with the fish'),
  counting('Cold snap', 'flake', 'freezes', 'freeze'),
  counting('Warm heart', 'heart', 'thaws', 'thaw'),
  counting('Icebreaker', 'bolt', 'slideThaws', 'sliding rescue'),
  counting('Sneaky flipper', 'bolt', 'tags', 'tag'),
  counting('Sharpshooter', 'target', 'hits', 'hit'),
  counting('Cocoa fiend', 'mug', 'cocoas', 'mug'),
  {
    title: 'Slippery',
    icon: 'drop',
    measure: (player, players) =>
      Math.max(...players.map(({ timesFrozen }) => timesFrozen)) - player.timesFrozen,
    deed: ({ timesFrozen }) => (timesFrozen === 0 ? 'never frozen' : `frozen only ${times(timesFrozen)}`),
  },
  timing('Toboggan', 'drop', 'slideTicks', 'of sliding'),
  counting('Pogo penguin', 'spring', 'jumps', 'jump'),
  {
    title: 'Ice sculpture',
    icon: 'cube',
    measure: ({ timesFrozen }) => timesFrozen,
    deed: ({ timesFrozen }) => `frozen ${times(timesFrozen)}`,
  },
];

/** By seat, for whoever has done nothing that is counted. */
const CONSOLATIONS = [
  'Team mascot',
  'Cool head',
  'Best dressed',
  'Good sport',
  'Sightseer',
  'Moral support',
  'Fine waddler',
  'Secret weapon',
];

/**
 * A different award for each player, in their order. Each gets the contest in which they came nearest to the
 * best, of those that are left, and people get theirs before bots.
 */
export function awardsFor(players: readonly Performance[]): Award[] {
  const claims = CONTESTS.flatMap((contest) => {
    const measures = players.map((player) => contest.measure(player, players));
    const best = Math.max(...measures);
    return players.flatMap((player, at) =>
      measures[at] > 0 ? [{ contest, player, share: measures[at] / best }] : [],
    );
  }).sort((a, b) => Number(!a.player.id) - Number(!b.player.id) || b.share - a.share);
  const won = new Map<Performance, Contest>();
  for (const { player, contest } of claims) {
    if (!won.has(player) && ![...won.values()].includes(contest)) won.set(player, contest);
  }
  return players.map((player) => {
    const contest = won.get(player);
    if (!contest) return { title: CONSOLATIONS[player.seat], deed: 'for being there', icon: 'star' };
    return { title: contest.title, deed: contest.deed(player), icon: contest.icon };
  });
}
