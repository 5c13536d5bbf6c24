import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { section, table, withSection } from '../bench/markdown.ts';
import { MODELLED, REAL_TIME, TIMED } from '../bench/parts/index.ts';

const PAGE = '# Figures\n\n## Chaos\n\nold\n\n## Chaos again\n\nkept\n\n## From the tests\n\nkept\n';

test('a part rewrites only its own section', () => {
  const written = section('Chaos', ['A\n    method.', table('', { row: 1234.5 }, { rate: (rate) => rate })]);
  expect(withSection(PAGE, written)).toBe(
    PAGE.replace('old', 'A method.\n\n|  | rate |\n|---|---|\n| row | 1,230 |'),
  );
});

test("a new part's section goes before the last", () => {
  expect(withSection(PAGE, section('Sound', ['new']))).toBe(
    PAGE.replace('## From', '## Sound\n\nnew\n\n## From'),
  );
});

test('every part is listed once', () => {
  const files = readdirSync(new URL('../bench/parts', import.meta.url));
  expect(['index', ...TIMED, ...MODELLED, ...REAL_TIME].map((name) => `${name}.ts`).sort()).toEqual(
    files.sort(),
  );
});
