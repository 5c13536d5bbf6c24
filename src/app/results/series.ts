// What a room keeps from one match to the next. The host writes it into the room's settings, so it reaches
// whoever joins or reloads, and outlives the host. It comes over the network, so it is checked on arrival.

import * as v from 'valibot';
import { MAX_NAME_LENGTH } from '../../api/net.ts';
import { isArenaName } from '../../level/arenas/index.ts';
import { MODES } from '../../sim/modes/index.ts';

/** A full room, with its spectators. */
export const MAX_PEOPLE = 12;
export const MAX_COUNT = 9999;
export const CARD_COUNT = 3;
/** A vote is for a card, by its index, or for this. */
export const FOR_LOBBY = CARD_COUNT;

export const whole = (lowest: number, highest: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(lowest), v.maxValue(highest));

/** A page's further local players have its id and a number. */
const MemberId = v.pipe(v.string(), v.regex(/^[\da-f]{20}(-\d{1,4})?$/));
const Count = whole(0, MAX_COUNT);

export const byMember = (value: ReturnType<typeof whole>) =>
  v.pipe(v.record(MemberId, value), v.maxEntries(MAX_PEOPLE));

const Standing = v.object({
  id: MemberId,
  name: v.pipe(v.string(), v.maxLength(2 * MAX_NAME_LENGTH)),
  played: Count,
  won: Count,
  freezes: Count,
  thaws: Count,
});
export type Standing = v.InferOutput<typeof Standing>;

const Card = v.object({
  /** Null for the level that has just been played, which may be an imported map. */
  arena: v.nullable(v.pipe(v.string(), v.check<string>(isArenaName))),
  mode: whole(0, MODES.length - 1),
});
export type Card = v.InferOutput<typeof Card>;

const Ballot = v.object({
  /** The id of the match that it follows. That match has been counted in the table. */
  match: whole(0, 2 ** 32),
  cards: v.pipe(v.array(Card), v.length(CARD_COUNT)),
  /** A tick of that match. Null until someone has voted. */
  closesAt: v.nullable(whole(0, 2 ** 31)),
  newTeams: v.boolean(),
});
export type Ballot = v.InferOutput<typeof Ballot>;

export const Series = v.object({
  matches: Count,
  /** Best first. */
  table: v.pipe(v.array(Standing), v.maxLength(MAX_PEOPLE)),
  ballot: v.nullable(Ballot),
});
export type Series = v.InferOutput<typeof Series>;

export const NEW_SERIES: Series = { matches: 0, table: [], ballot: null };
