import type { Member } from '../../api/net.ts';
import { MAX_NAME_LENGTH } from '../../api/net.ts';
import { cutToBytes } from '../play/setup.ts';
import { type Result, STRANGER } from './result.ts';
import { MAX_COUNT, MAX_PEOPLE, type Standing } from './series.ts';

/** Holds any name that the page lets a player type. */
const NAME_BYTES = 3 * MAX_NAME_LENGTH;

export const add = (count: number, more: number) => Math.min(MAX_COUNT, count + more);

const byRank = (a: Standing, b: Standing) => b.won - a.won || b.freezes + b.thaws - a.freezes - a.thaws;

/** The table with one more match in it. When it is full, those who have left make way, from the bottom. */
export function countMatch(
  table: readonly Standing[],
  { players }: Result,
  members: readonly Pick<Member, 'id' | 'seat' | 'present'>[],
): Standing[] {
  const isHere = ({ id }: Standing) =>
    members.some((member) => member.id === id && (member.present || member.seat !== null));
  let rows = [...table];
  for (const { id, hasWon, freezes, thaws, ...player } of players) {
    if (!id || id === STRANGER.id) continue;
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
