import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const ROOT = new URL('../', import.meta.url);
const PAGES = readdirSync(new URL('docs', ROOT), { recursive: true })
  .filter((file) => file.endsWith('.md'))
  .map((file) => `docs/${file.replaceAll('\\', '/')}`);

const proseOf = (url) => readFileSync(url, 'utf8').replace(/^```.*?^```/gms, '');

/** As GitHub names them. */
function anchorsOf(url) {
  return [...proseOf(url).matchAll(/^#+ (.*)/gm)].map(
    ([, heading]) =>
      `#${heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-')}`,
  );
}

test.each(['README.md', 'CHANGELOG.md', ...PAGES])('every link, path and npm script in %s exists', (name) => {
  const page = new URL(name, ROOT);
  const found = (pattern, text = proseOf(page)) => [...text.matchAll(pattern)].map(([, match]) => match);
  const links = found(/\]\((?!http)([^)]+)\)/g).map((link) => new URL(link, page));
  const paths = found(/`((?:src|tests|scripts|bench)\/[\w./-]+)`/g).map((path) => new URL(path, ROOT));
  const isBroken = (url) => !existsSync(url) || (url.hash && !anchorsOf(url).includes(url.hash));
  // The reader of that page is about to write these.
  const toWrite = /(sudden-death|court)\.\w+$/;
  expect(
    [...links, ...paths]
      .filter(isBroken)
      .map(String)
      .filter((url) => !toWrite.test(url)),
  ).toEqual([]);

  const { scripts } = JSON.parse(readFileSync(new URL('package.json', ROOT), 'utf8'));
  expect(
    found(/npm run ([\w:-]+)/g, readFileSync(page, 'utf8')).filter((script) => !scripts[script]),
  ).toEqual([]);
});

test('the README lists every page', () => {
  const readme = proseOf(new URL('README.md', ROOT));
  expect(PAGES.filter((page) => !readme.includes(`](${page})`))).toEqual([]);
});

test('the guides have at most 7,000 words between them, with their code and tables', () => {
  const guides = PAGES.filter((page) => page.startsWith('docs/guides/'));
  const words = guides.flatMap((page) => readFileSync(new URL(page, ROOT), 'utf8').match(/\S+/g));
  expect(guides).toHaveLength(5);
  expect(words.length).toBeLessThanOrEqual(7000);
});
