/** Scrambles 32 bits one to one, so that near inputs give unrelated outputs. */
export function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

export function hashText(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = mix((hash + text.charCodeAt(at)) | 0);
  return hash;
}

/** Browsers box integers above 30 bits, so the generator's state stays below. */
const SEED_MASK = (1 << 30) - 1;
/** Odd, so the state visits every value before it repeats. */
const SEED_STRIDE = 0x278dde6d;

/** A whole number from 0 to `limit - 1`. The generator is one word of state, so it rolls back. */
export function randomBelow(source: { random: number }, limit: number): number {
  source.random = (source.random + SEED_STRIDE) & SEED_MASK;
  return (mix(source.random) & SEED_MASK) % limit;
}

export function randomStateFor(seed: number): number {
  return mix(seed) & SEED_MASK;
}

/** 16 hex digits for plain data of whole numbers, text and switches, whatever the order of its keys. */
export function hashData(data: unknown): string {
  const lanes = Int32Array.of(1, 2);
  const addWord = (word: number): void => {
    lanes[0] = mix(lanes[0] ^ word) + 1;
    lanes[1] = mix((lanes[1] + word) | 0) ^ lanes[0];
  };
  // Thousands of objects have the same few lists of keys, which begin differently.
  const lists = new Map<string, { keys: string[]; sorted: string[] }>();
  const sortedKeys = (object: object): string[] => {
    const keys = Object.keys(object);
    const known = lists.get(keys[0]);
    if (known?.keys.length === keys.length && keys.every((key, at) => key === known.keys[at]))
      return known.sorted;
    const sorted = [...keys].sort();
    lists.set(keys[0], { keys, sorted });
    return sorted;
  };
  const add = (value: unknown): void => {
    if (typeof value === 'string') {
      addWord(hashText(value));
    } else if (typeof value !== 'object' || value === null) {
      addWord(Number(value) | 0);
      addWord((Number(value) / 0x1_0000_0000) | 0);
    } else if (Array.isArray(value)) {
      addWord(value.length);
      for (let at = 0; at < value.length; at++) add(value[at]);
    } else {
      for (const key of sortedKeys(value)) add((value as Record<string, unknown>)[key]);
    }
  };
  add(data);
  return Array.from(lanes, (lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}
