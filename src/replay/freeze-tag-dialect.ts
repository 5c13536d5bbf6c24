import { Button, COMMAND_FIELDS, COMMAND_WORDS } from '../sim/command.ts';
import type { Dialect } from './dialect.ts';
import type { ReplayHeader } from './format.ts';
import { parseHeader, parseLine } from './schema.ts';
import { formatVersion } from './versions.ts';

const WORD_OF = new Map<string, number>(COMMAND_FIELDS.map(({ name }, word) => [name, word]));

export function freezeTagDialect(firstLine: unknown): Dialect<ReplayHeader> {
  const { header, needsEnd } = parseHeader(firstLine);
  const layout = formatVersion(header.version);
  const { teamSize } = header.rules;
  return {
    header,
    names: header.names,
    needsEnd,
    layout,
    parseLine: (value) => parseLine(value, layout),
    setCommand(row, seat, changes) {
      for (const name in changes) {
        const value = changes[name];
        if (value !== undefined) row[seat * COMMAND_WORDS + (WORD_OF.get(name) as number)] = value;
      }
      // A recording lists every seat's bot, in play or not.
      const isBot = row[seat * COMMAND_WORDS + (WORD_OF.get('buttons') as number)] & Button.Bot;
      if (seat < 2 * teamSize || isBot) return undefined;
      return `seat ${seat} has commands, but with a teamSize of ${teamSize} only seats 0 to ${2 * teamSize - 1} play`;
    },
  };
}
