// What each player tells the room of themselves, as their `Member.data`. It is checked on arrival.

import * as v from 'valibot';
import type { Member } from '../../api/net.ts';
import { FOR_LOBBY, whole } from '../results/series.ts';

const Profile = v.object({
  /** As a command holds it. */
  outfit: whole(0, 63),
  /** They chose to watch, and are not waiting for a seat. */
  watches: v.boolean(),
  vote: v.optional(v.object({ match: v.number(), choice: whole(0, FOR_LOBBY) })),
  /** They have seen that the server has a newer build. */
  hasSeenUpdate: v.optional(v.boolean()),
});
export type Profile = v.InferOutput<typeof Profile>;

/** Undefined until they have sent one. */
export function profileOf({ data }: Member): Profile | undefined {
  const { success, output } = v.safeParse(Profile, data);
  return success ? output : undefined;
}
