import { InvalidArgumentError } from 'commander';

export const MAX_SEED = 0xffff_ffff;

export const JSON_FLAG = ['--json', 'print one JSON object'] as const;
export const MAP_NAME_FLAG = ['--name <map>', 'which map, in a .pk3 that holds several'] as const;

function boundedFlag(kind: string, pattern: RegExp, min: number, max: number) {
  return (text: string): number => {
    const value = Number(text);
    if (pattern.test(text) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected ${kind} from ${min} to ${max}.`);
  };
}

export const integerFlag = (min: number, max: number) => boundedFlag('a whole number', /^-?\d+$/, min, max);

export const numberFlag = (min: number, max: number) =>
  boundedFlag('a number', /^-?(\d+\.?\d*|\.\d+)$/, min, max);
