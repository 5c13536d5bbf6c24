import * as v from 'valibot';
import { withPlace } from './errors.ts';
import { notJson, tryJson } from './json.ts';
import { holdsData } from './read-text.ts';
import { NAME, parse, TEXT, TICK, whole } from './schema.ts';

const FIELD_VALUE = v.union([v.number(), TEXT, v.boolean(), v.null()], 'a number, text, true, false or null');
const DESYNC_REPORT = v.object({
  version: whole(1, 2),
  tick: TICK,
  peers: v.object({ local: NAME, remote: v.nullish(NAME, null) }, 'an object'),
  fields: v.array(v.object({ name: TEXT, local: FIELD_VALUE, remote: FIELD_VALUE }, 'an object'), 'a list'),
});

/** Comments, and the fence round a report that was copied from a bug report, are passed over. */
export function readDesyncReport(file: string) {
  // Blanked and not removed, so that a fault's position stays true.
  const text = file.replace(/^.+/gm, (line) => (holdsData(line.trim()) ? line : ' '.repeat(line.length)));
  return withPlace('the desync report', () => {
    const value = tryJson(text);
    if (value !== undefined) return parse(DESYNC_REPORT, value);
    throw notJson(text, 'look for a trailing comma, or a missing bracket or quote');
  });
}
