// Who holds each seat. It is beside the world, as the bots' memory is: a replay needs only `Button.Vacated`.

import { Button, type Command } from './command.ts';
import { hashText } from './math/hash.ts';
import type { View } from './state/shape.ts';
import { Phase, type World } from './world.ts';

export const HOLDER = {
  /** `personKey` of their id, or 0 for nobody. */
  person: 'int',
  /** For how much of this match they have played, and for how much a bot has stood in. */
  playedTicks: 'int',
  awayTicks: 'int',
} as const;
export type Holder = View<typeof HOLDER>;

/** Never 0, and small enough that no engine boxes it. */
export const personKey = (id: string): number => (hashText(id) >>> 2) | 1;

/** Notes who has a seat on this tick, and marks its command if someone has given it up. A finished match's holders stay. */
export function followHolder(world: World, holder: Holder, id: string | undefined, command: Command): void {
  const { phase } = world.game;
  if (!world.version.personalTallies || phase === Phase.MatchEnd) return;
  const person = id === undefined ? 0 : personKey(id);
  if (person !== holder.person) {
    if (holder.person !== 0) command.buttons |= Button.Vacated;
    holder.person = person;
    clearTicks(holder);
  }
  if (person === 0 || phase === Phase.RoundEnd) return;
  if (!(command.buttons & Button.Bot)) holder.playedTicks++;
  else if (holder.playedTicks > 0) holder.awayTicks++;
}

export function clearTicks(holder: Holder): void {
  holder.playedTicks = holder.awayTicks = 0;
}
