import type { Member, Room } from '../../api/net.ts';
import { startingTeam } from '../../sim/seats.ts';
import { MAX_PEOPLE } from '../results/series.ts';
import { type Choices, parseChoices } from './setup.ts';

/** A room at one moment, as plain data. Screens are drawn from it, and news is what differs between two. */
export interface RoomFacts extends Pick<Room, 'phase' | 'members' | 'me' | 'locked' | 'seatCount'> {
  /** By member id: how much of the map they have, or null once it is ready. */
  mapShares: ReadonlyMap<string, number | null>;
  isHost: boolean;
  /** Null until the host has made some. */
  choices: Choices | null;
}

export function factsOf(room: Room): RoomFacts {
  const { phase, members, me, isCoordinator: isHost, locked, seatCount, settings } = room;
  const mapShares = new Map(members.map(({ id }) => [id, room.progressOf(id)]));
  return { phase, members, me, mapShares, isHost, locked, seatCount, choices: parseChoices(settings) };
}

export function holderOf({ members }: RoomFacts, seat: number): Member | undefined {
  return members.find((member) => member.seat === seat);
}

/** A team's seats, or without one all of them. */
export function seatsOf({ seatCount }: RoomFacts, team?: number): number[] {
  const seats = Array.from({ length: seatCount }, (_, seat) => seat);
  return seats.filter((seat) => team === undefined || startingTeam(seat) === team);
}

/** A seat that nobody has or is keeping: on this team, or else on the one with fewer people. */
export function freeSeatOf(facts: RoomFacts, team?: number): number | undefined {
  const people = (seat: number) =>
    seatsOf(facts, startingTeam(seat)).filter((each) => holderOf(facts, each)).length;
  return seatsOf(facts, team)
    .filter((seat) => !holderOf(facts, seat))
    .sort((a, b) => people(a) - people(b))[0];
}

export type Person = Member & { seat: number };

/** Those who are here and have a seat, in the order of their seats. */
export function peopleIn({ members }: RoomFacts): Person[] {
  return members
    .filter((member): member is Person => member.present && member.seat !== null)
    .sort((a, b) => a.seat - b.seat);
}

/** Whether two or more people have seats, all on one team. Someone who is reloading still has theirs. */
export function areAllTogether({ members }: RoomFacts): boolean {
  const teams = members.flatMap(({ seat }) => (seat === null ? [] : startingTeam(seat)));
  return teams.length > 1 && new Set(teams).size === 1;
}

/** Only the entries of those who are here or are keeping a seat, so that the room's settings stay small. */
export function keptFor({ members }: RoomFacts, byId: Record<string, number>): Record<string, number> {
  const kept = members.filter(({ id, present, seat }) => id in byId && (present || seat !== null));
  return Object.fromEntries(kept.slice(0, MAX_PEOPLE).map(({ id }) => [id, byId[id]]));
}
