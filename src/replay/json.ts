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
