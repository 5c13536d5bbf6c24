// What has changed in a room, in words. Every peer works it out from its own copy, so none of it is sent.

import type { Member } from '../../api/net.ts';
import { startingTeam } from '../../sim/seats.ts';
import { TEAMS } from '../../view/teams.ts';
import type { Words } from '../ui/words.tsx';
import { profileOf } from './profile.ts';
import { areAllTogether, type RoomFacts } from './room-facts.ts';
import { type ChosenRule, describeHandicap, NO_HANDICAP, RULE_CHOICES } from './rule-choices.ts';
import type { Choices } from './setup.ts';

/** A later change on the same topic outdates an earlier one. */
export type Change = readonly [words: Words, topic?: string];

const sideOf = ({ seat }: Member) => (seat === null ? null : startingTeam(seat));

function* choiceChanges(before: Choices, { level, rules, isChatOn }: Choices): Generator<Change> {
  if (isChatOn !== before.isChatOn) yield [`Chat: ${isChatOn ? 'on' : 'off'}.`, 'chat'];
  if (level.name !== before.level.name || level.hash !== before.level.hash)
    yield [['Arena: ', { user: level.title }, '.'], 'arena'];
  for (const rule of Object.keys(RULE_CHOICES) as ChosenRule[]) {
    const choice = RULE_CHOICES[rule];
    const value = rules[rule];
    if (value === before.rules[rule]) continue;
    const text =
      'options' in choice
        ? (choice.options.find(([option]) => option === value)?.[1] ?? value)
        : value
          ? 'on'
          : 'off';
    yield [`${choice.label}: ${text}.`, rule];
  }
}

function* memberChanges(before: Member, after: Member): Generator<Change> {
  const who = { user: after.name };
  const side = sideOf(after);
  // When a split screen loses a player, another's name moves to their record.
  if (before.name !== after.name && !after.local)
    yield [[{ user: before.name }, ' is now called ', who, '.']];
  if (side === sideOf(before)) return;
  if (!after.present) yield [[who, ' is still away, and no longer has a seat.']];
  else yield [[who, side === null ? ' is watching.' : ` plays for ${TEAMS[side].name}.`], `seat ${after.id}`];
}

const handicapOf = ({ choices }: RoomFacts, { id }: Member) => choices?.handicaps[id] ?? NO_HANDICAP;
const hostOf = ({ members }: RoomFacts) => members.find((member) => member.isCoordinator);

export function* changesBetween(before: RoomFacts, after: RoomFacts): Generator<Change> {
  if (!before.me) return;
  const host = hostOf(after);
  if (host && host.id !== hostOf(before)?.id) yield [[{ user: host.name }, ' is the host now.'], 'host'];
  if (before.locked !== after.locked)
    yield [`The room is ${after.locked ? 'locked' : 'open again'}.`, 'lock'];
  if (before.choices && after.choices) yield* choiceChanges(before.choices, after.choices);
  for (const member of after.members) {
    const earlier = before.members.find(({ id }) => id === member.id);
    // A player who shares a page has their own name by the time that their profile comes.
    const isNewOnPage = member.local > 0 && !(earlier && profileOf(earlier));
    if (isNewOnPage && !member.isMe && profileOf(member))
      yield [[{ user: member.name }, ' joined, on a split screen.']];
    if (earlier && !isNewOnPage) yield* memberChanges(earlier, member);
    const handicap = handicapOf(after, member);
    if (member.present && handicap !== handicapOf(before, member))
      yield [
        ['Handicap for ', { user: member.name }, `: ${describeHandicap(handicap)}.`],
        `handicap ${member.id}`,
      ];
  }
  if (areAllTogether(after) && !areAllTogether(before)) yield ['It is us against the bots.'];
  if (before.phase === 'match' && after.phase === 'lobby') yield ['The match is over: back to the lobby.'];
}
