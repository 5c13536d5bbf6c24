// A member's other local players. Each function edits the leader's draft of the room state.

import { NO_DATA } from '../extras.ts';
import { MAX_NAME_LENGTH } from '../wire/messages.ts';
import type { MemberRecord, PlayerRecord } from '../wire/records.ts';
import { cleanText } from './clean-text.ts';

const defaultName = (owner: string, local: number) =>
  `${cleanText(owner, MAX_NAME_LENGTH - 2)} ${local + 1}`.trim();

/** Returns those who are new. They have no seats yet. */
export function setLocalPlayers(member: MemberRecord, count: number): PlayerRecord[] {
  const kept = member.companions.slice(0, count - 1);
  const added = [];
  for (let local = kept.length + 1; local < count; local++) {
    const id = `${member.id}-${local + 1}`;
    added.push({ id, name: defaultName(member.name, local), data: NO_DATA, seat: null, nextSeat: null });
  }
  member.companions = [...kept, ...added];
  return added;
}

/** Companions who have no name of their own follow. */
export function rename(member: MemberRecord, name: string): void {
  for (const [at, companion] of member.companions.entries())
    if (companion.name === defaultName(member.name, at + 1)) companion.name = defaultName(name, at + 1);
  member.name = name;
}
