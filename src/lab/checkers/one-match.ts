import type { AnySimulation } from '../../net/game.ts';
import type { Page } from '../page.ts';

const hostOf = <S extends AnySimulation>({ room }: Page<S>) =>
  room.members.find(({ isCoordinator }) => isCoordinator)?.id;

/** What still keeps the living pages from being one match, or null. */
export function whyNotOneMatch<S extends AnySimulation>(living: readonly Page<S>[]): string | null {
  const [first] = living;
  const tick = Math.min(...living.map(({ room }) => room.match?.confirmedTick ?? 0));
  for (const page of living) {
    const { match, me, members } = page.room;
    if (!match || !me) return `${page.name} is not in the match`;
    if (match.id !== first.room.match?.id || hostOf(page) !== hostOf(first))
      return `${page.name} is in another part of the room`;
    if (members.filter(({ present, local }) => present && local === 0).length !== living.length)
      return `${page.name} lists other members than are there`;
    if (members.some(({ isMe, local, seat }) => isMe && match.seats[local] !== seat))
      return `${page.name} is not playing its seat`;
    const checksum = match.checksumAt(tick);
    if (checksum === null || checksum !== first.room.match?.checksumAt(tick))
      return `${page.name} has another state`;
  }
  return null;
}
