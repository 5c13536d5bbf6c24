import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';

const REPOSITORY = join(import.meta.dirname, '..', '..');

const sourcesIn = (folder) =>
  readdirSync(join(REPOSITORY, folder), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => [join(folder, name), readFileSync(join(REPOSITORY, folder, name), 'utf8')]);

it('has no module of the page that imports its own importer, even for a type', () => {
  const importsOf = ([path, text]) =>
    [...text.matchAll(/from '(\.[^']+)'/g)].map(([, to]) => join(dirname(path), to));
  const imports = new Map(sourcesIn('src/app').map((source) => [source[0], importsOf(source)]));
  const cleared = new Set();
  const visit = (path, trail) => {
    expect(trail, `a cycle through ${path}`).not.toContain(path);
    if (cleared.has(path)) return;
    for (const next of imports.get(path) ?? []) visit(next, [...trail, path]);
    cleared.add(path);
  };
  for (const path of imports.keys()) visit(path, []);
  expect(cleared.size).toBeGreaterThan(100);
});
