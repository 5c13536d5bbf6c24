import { MAX_NAME_LENGTH, type Member } from '../../api/net.ts';
import { personKey } from '../../sim/holders.ts';
import { cutToBytes } from '../play/setup.ts';
import { type Result, STRANGER } from './result.ts';
import { MAX_COUNT, MAX_PEOPLE, type Standing } from './series.ts';

/** Holds any name that the page lets a player type. */
const NAME_BYTES = 3 * MAX_NAME_LENGTH;

export const add = (count: number, more: number) => Math.min(MAX_COUNT, count + more);

const byRank = (a: Standing, b: Standing) => b.won - a.won || b.freezes + b.thaws - a.freezes - a.thaws;

/** A page's further players change ids as they come and go, so the table knows them by their page and their name. */
export const rowIdOf = ({ id, name }: Pick<Member, 'id' | 'name'>): string =>
  id.replace(/-\d$/, () => `-${personKey(name) % 10_000}`);

/** The table with one more match in it. When it is full, those who have left make way, from the bottom. */
export function countMatch(
  table: readonly Standing[],
  { players }: Result,
  members: readonly Pick<Member, 'id' | 'name' | 'seat' | 'present'>[],
): Standing[] {
  const isHere = ({ id }: Standing) =>
    members.some((member) => rowIdOf(member) === id && (member.present || member.seat !== null));
  let rows = [...table];
  for (const { id: memberId, hasWon, freezes, thaws, ...player } of players) {
    if (!memberId || memberId === STRANGER.id) continue;
    const id = rowIdOf({ id: memberId, name: player.name });
    const name = cutToBytes(player.name, NAME_BYTES);
    // Someone who left and came back is a new member, and is known by their name.
    const before = rows.find((row) => row.id === id) ?? rows.find((row) => row.name === name && !isHere(row));
    const after = {
      id,
      name,
      played: add(before?.played ?? 0, 1),
      won: add(before?.won ?? 0, Number(hasWon)),
      freezes: add(before?.freezes ?? 0, freezes),
      thaws: add(before?.thaws ?? 0, thaws),
    };
    rows = [...rows.filter((row) => row !== before), after];
  }
  rows.sort((a, b) => Number(isHere(b)) - Number(isHere(a)) || byRank(a, b));
  return rows.slice(0, MAX_PEOPLE).sort(byRank);
}
