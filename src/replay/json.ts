import { REPLAY_LIMITS, ReplayError } from './format.ts';

const { jsonDepth, jsonValues } = REPLAY_LIMITS;

/** `JSON.parse` has no limits, and builds up to 60 bytes for each that it reads. So the text is counted first. */
function checkShape(text: string): void {
  let depth = 0;
  let values = 0;
  let isInString = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') isInString = !isInString;
    else if (isInString) at += char === '\\' ? 1 : 0;
    else if (char === ']' || char === '}') depth--;
    else if (char === '[' || char === '{' || char === ',') {
      if (char !== ',' && ++depth > jsonDepth)
        throw new ReplayError('too-large', `its JSON is nested deeper than the limit of ${jsonDepth}`);
      if (++values > jsonValues)
        throw new ReplayError(
          'too-large',
          `its JSON has more than the limit of ${jsonValues} values in one piece`,
        );
    }
  }
}

/** Undefined, which JSON cannot hold, for text that is not JSON. Throws for JSON that passes a limit. */
export function tryJson(text: string): unknown {
  if (text.length > jsonDepth) checkShape(text);
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** For text that `tryJson` gave nothing for. The parser's own words quote the place. */
export function notJson(text: string, advice: string): ReplayError {
  let cause = '';
  try {
    JSON.parse(text);
  } catch (error) {
    cause = (error as Error).message.replace(/\s+/g, ' ');
  }
  return new ReplayError('invalid', `it is not JSON: ${advice} (${cause})`);
}

/** The same for one of JSON Lines. */
export function notJsonLine(line: string): ReplayError {
  const advice = /^\[|^\{$|,$/.test(line)
    ? 'write one whole object on each line, with no list round them and no comma between them'
    : 'look for a missing bracket, a stray comma, or a word without double quotes';
  return notJson(line, advice);
}
