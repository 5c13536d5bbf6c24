// What a site says of the maps that it offers, in its folder of maps.

import * as v from 'valibot';

/** JSON Lines, so that a page can show each map as soon as the server has looked at it. */
export const MAP_LIST_FILE = 'index.jsonl';

const Text = v.pipe(v.string(), v.maxLength(200));

export const MapListLine = v.object({
  name: Text,
  title: Text,
  players: v.optional(v.pipe(v.number(), v.integer(), v.minValue(2), v.maxValue(99))),
  /** The URL of its level shot, from the list's own. */
  shot: v.optional(v.string()),
});
export type MapListLine = v.InferOutput<typeof MapListLine>;
