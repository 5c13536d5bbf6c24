import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Host, lacks, REPOSITORY } from '../../tests/support/index.ts';
import type { Checkout } from '../checkout.ts';
import { spread, table } from '../markdown.ts';
import { compareObjects } from '../objects/compare.ts';
import { netplayjs } from '../objects/netplayjs.ts';
import { compareRooms, type Library } from '../objects/rooms.ts';
import { WORLDS } from '../objects/worlds.ts';
import { definePart, named } from '../part.ts';
import { openTimedPage } from '../timed-page.ts';

type Figures = Awaited<ReturnType<typeof inNode>>;

async function inNode(checkouts: Checkout[], worlds: string[]) {
  const libraries: Record<string, Library> = {};
  for (const each of checkouts) libraries[each.name] = await import(pathToFileURL(each.entry('net')).href);
  return {
    engine: `Node ${process.versions.node}`,
    peers: compareObjects({ netplayjs }),
    rooms: compareRooms(libraries, worlds),
  };
}

/** The page is written here, since it imports from a checkout that is known only now. */
async function inChromium(host: Host, checkouts: Checkout[], worlds: string[]): Promise<Figures> {
  const root = mkdtempSync(join(host.folder, 'objects-'));
  const entries = checkouts.map((each) => [each.name, each.entry('net')]);
  const own = (file: string) => JSON.stringify(join(REPOSITORY, 'bench/objects', file));
  const script = `
    ${entries.map(([name, entry]) => `import * as ${name} from ${JSON.stringify(entry)};`).join('')}
    import { compareObjects } from ${own('compare.ts')};
    import { compareRooms } from ${own('rooms.ts')};
    window.measure = () => ({ peers: compareObjects(), rooms: compareRooms({ ${entries.map(([name]) => name)} }, ${JSON.stringify(worlds)}) });`;
  writeFileSync(join(root, 'page.js'), script);
  writeFileSync(join(root, 'index.html'), '<script type="module" src="./page.js"></script>');
  const { browser, page, engine } = await openTimedPage(host, root);
  const figures = (await page.evaluate('measure()')) as Figures;
  await browser.close();
  return { ...figures, engine };
}

/** A column for each engine. */
function byEngine<Row>(
  engines: Figures[],
  rowsOf: (figures: Figures) => Record<string, Row>,
  cell: (row: Row) => string,
) {
  const columns = engines.map((each) => [
    each.engine,
    (name: string) => (name in rowsOf(each) ? cell(rowsOf(each)[name]) : ''),
  ]);
  return table('µs', named(Object.keys(rowsOf(engines[0]))), Object.fromEntries(columns));
}

export default definePart({
  title: 'Ordinary objects',
  async measure({ checkouts, host, pick }) {
    const worlds = pick(WORLDS).map(([name]) => name);
    const node = await inNode(checkouts, worlds);
    return lacks('chromium') ? [node] : [node, await inChromium(await host(), checkouts, worlds)];
  },
  keys: ([node, chromiumObjects]) => ({ objects: node.peers, rooms: node.rooms, chromiumObjects }),
  describe: (engines) => [
    `Each library's own engine rolls back 8 ticks and runs one, on 200 objects of five numbers, with no network. All must end
    on the same state. Coldsnap and \`netplayjs\` save any data by themselves, and Coldsnap also runs, saves and checksums a
    confirmed tick. \`rollback-netcode\` leaves saving to the game.`,
    byEngine(engines, ({ peers }) => peers, spread),
    `This is one \`update\` in a whole room of two, where every command is 8 ticks late. Changing objects in place is cheapest,
    since a save then finds each where it was.`,
    byEngine(
      engines,
      ({ rooms }) => rooms,
      ({ here, beside }) => spread(here) + (beside ? `, beside ${spread(beside)}` : ''),
    ),
  ],
});
