import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Host, REPOSITORY } from '../../tests/support/index.ts';
import { openTimedPage } from '../timed-page.ts';
import { compareObjects } from './compare.ts';
import { netplayjs } from './netplayjs.ts';
import { compareRooms, type Library } from './rooms.ts';

export type ObjectFigures = Awaited<ReturnType<typeof objectsInNode>>;

const entriesOf = (beside: string | undefined) =>
  Object.entries({ here: REPOSITORY, ...(beside && { beside }) }).map(([name, folder]) => [
    name,
    join(folder, name === 'here' ? 'src/api/net.ts' : 'src/net/index.ts'),
  ]);

export async function objectsInNode(beside: string | undefined) {
  const libraries: Record<string, Library> = {};
  for (const [name, entry] of entriesOf(beside)) libraries[name] = await import(pathToFileURL(entry).href);
  return {
    engine: `Node ${process.versions.node}`,
    peers: compareObjects({ netplayjs }),
    rooms: compareRooms(libraries),
  };
}

/** The page is written here, since it imports from a checkout that is known only now. */
export async function objectsInChromium(host: Host, beside: string | undefined): Promise<ObjectFigures> {
  const root = mkdtempSync(join(host.folder, 'objects-'));
  const entries = entriesOf(beside);
  const own = (file: string) => JSON.stringify(join(REPOSITORY, 'bench/objects', file));
  const script = `
    ${entries.map(([name, entry]) => `import * as ${name} from ${JSON.stringify(entry)};`).join('')}
    import { compareObjects } from ${own('compare.ts')};
    import { compareRooms } from ${own('rooms.ts')};
    window.measure = () => ({ peers: compareObjects(), rooms: compareRooms({ ${entries.map(([name]) => name)} }) });`;
  writeFileSync(join(root, 'page.js'), script);
  writeFileSync(join(root, 'index.html'), '<script type="module" src="./page.js"></script>');
  const { browser, page, engine } = await openTimedPage(host, root);
  const figures = (await page.evaluate('measure()')) as ObjectFigures;
  await browser.close();
  return { ...figures, engine };
}
