import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const VIEW = new URL('../../../src/view/', import.meta.url);

/** Each works on Mesa, so no picture that the tests take would show it. */
const FAULTS = {
  'a flat varying, which stalls Apple GPUs': (line) => /\bflat (in|out)\b/.test(line),
  'pow of what may be negative': (line) => /(?<![.\w])pow\((?!max\(|abs\()/.test(line),
  'atan of what may be the origin': (line) => /(?<![.\w])atan\(/.test(line) && !line.includes('== 0.0'),
  'smoothstep whose edges are not rising numbers': (line) =>
    [...line.matchAll(/smoothstep\(([^,]*),([^,]*),/g)].some(
      ([, low, high]) => !(Number(low) < Number(high)),
    ),
};

const faultsIn = (line) => Object.keys(FAULTS).filter((name) => FAULTS[name](line));

test('the check knows each fault', () => {
  const lines = ['flat in int v;', 'pow(1.0 - x, 3.0)', 'atan(p.y, p.x)', 'smoothstep(1.0, 0.5, x)'];
  expect(lines.flatMap(faultsIn)).toEqual(Object.keys(FAULTS));
});

test('no shader has what GLSL leaves undefined, or a flat varying', () => {
  const found = readdirSync(VIEW, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) =>
      readFileSync(new URL(name, VIEW), 'utf8')
        .split('\n')
        .flatMap((line, at) => faultsIn(line).map((fault) => `${name}:${at + 1} has ${fault}`)),
    );
  expect(found).toEqual([]);
});
