// Browsers can forbid storage or run out of it. The game then forgets things, and plays on.

type Area = 'localStorage' | 'sessionStorage';

/** What was stored, or undefined if it is missing or is not JSON. */
export function readStored(area: Area, key: string): unknown {
  try {
    return JSON.parse(globalThis[area].getItem(key) ?? '');
  } catch {
    return undefined;
  }
}

/** Storing undefined removes the key. Returns whether it worked. */
export function writeStored(area: Area, key: string, value: unknown): boolean {
  try {
    if (value === undefined) globalThis[area].removeItem(key);
    else globalThis[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
