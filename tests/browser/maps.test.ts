import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { readReplay } from '../../src/api/replay.ts';
import { buildBsp, buildPk3, buildPng, buildTga, furnishedMap, STONE } from '../level/quake/build-map.ts';
import { textOf } from '../replay/matches.ts';
import { expectAgreement } from '../support/agreement.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import {
  chooseFromMenu,
  chooseMap,
  control,
  dropFile,
  dropFromDisk,
  keepScreenshot,
  positionOf,
  waitTicks,
} from '../support/page.ts';
import {
  createRoom,
  openGame,
  openUndrawnGame,
  pressButton,
  startMatch,
  waitForHumans,
  waitForText,
} from '../support/players.ts';
import { coldsnapReplay, downloadedFile, downloadedReplay } from '../support/replays.ts';

/** Large enough to cross in many chunks. */
const YELLOW = buildTga({
  width: 512,
  height: 512,
  data: new Uint8Array(512 * 512 * 3).map((_, at) => (at % 3 === 0 ? Math.random() * 40 : 255)),
});
/** The floor multiplies a yellow TGA by a cyan PNG, so it is green only if both are drawn. */
const PK3 = buildPk3({
  'maps/yard.bsp': furnishedMap(),
  'scripts/yard.shader': Buffer.from(`${STONE.name} {
    { map textures/yellow.tga }
    { map textures/cyan.png
      blendFunc filter }
    { map $lightmap
      blendFunc filter }
  }`),
  'textures/yellow.tga': YELLOW,
  'textures/cyan.png': buildPng([0, 255, 255]),
});
const OTHER_MAP = buildBsp({});

/** The share of the page that is bright green, which nothing but the map's floor is. */
async function greenShare(page) {
  return page.evaluate(
    async (base64) => {
      const image = await createImageBitmap(
        new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]),
      );
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      return (
        data.filter((green, at) => at % 4 === 1 && green > 140 && data[at - 1] + data[at + 1] < 110).length /
        (data.length / 4)
      );
    },
    await page.screenshot({ encoding: 'base64' }),
  );
}

/** Keeps in `shares` each value that a progress bar is given. */
function recordProgress(page) {
  return page.evaluateOnNewDocument(() => {
    window.shares = [];
    const record = (changes) =>
      shares.push(...changes.flatMap(({ target }) => (target.matches('progress') ? target.value : [])));
    new MutationObserver(record).observe(document, { subtree: true, attributeFilter: ['value'] });
  });
}

/** Changes a byte of each bundle that the page makes, after it has been hashed. */
function damageBundles(page) {
  return page.evaluateOnNewDocument(() => {
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener('message', ({ data }) => {
          if (data?.result?.bundle) data.result.bundle[100] ^= 1;
        });
      }
    };
  });
}

describe.skipIf(lacks('chromium'))('an imported map', () => {
  let host, game, browser;
  /** Of the first test's match, which spares the next two a match of their own. */
  let replayPath;
  /** The same as text, which holds no map. */
  const textLog = () => textOf(readReplay(readFileSync(replayPath)));
  const pages = [];

  async function open(url, how = openUndrawnGame, options = {}) {
    pages.push(await how(browser, url, options));
    return pages.at(-1);
  }

  beforeAll(async () => {
    host = await Host.open();
    mkdirSync(join(host.folder, 'maps'));
    writeFileSync(join(host.folder, 'maps', 'offered.bsp'), furnishedMap());
    [game, browser] = await Promise.all([
      serveGame(host, { flags: ['--maps', join(host.folder, 'maps')] }),
      launchBrowser(host),
    ]);
  });
  afterEach(() => Promise.all(pages.splice(0).map((page) => page.close())));
  afterAll(() => host?.close());

  it('goes from the host to a guest on plain http, who plays on it and keeps it', async () => {
    const creator = await open(game.url);
    const code = await createRoom(creator);
    await control(creator, 'Add map files');
    await dropFile(creator, 'cut.pk3', PK3.subarray(0, 1000));
    await waitForText(creator, 'cut.pk3: the archive is cut short');
    await dropFile(creator, 'yard.pk3', PK3);
    await waitForText(creator, 'Loaded yard');

    // Another origin, so the two share no cache. The server does not have this map.
    const guest = await open(`${game.lanUrl}?room=${code}`, openGame, { prepare: recordProgress });
    await (await guest.waitForSelector('.map summary')).press('Enter');
    await waitForText(guest, 'Not supported: shooter_rocket');
    await guest.waitForFunction(() => shares.at(-1) === 1 && shares.some((share) => share > 0 && share < 1), {
      polling: 100,
    });
    await startMatch([creator, guest]);
    const before = await positionOf(guest);
    await guest.keyboard.down('KeyW');
    await expect
      .poll(() => positionOf(guest), { timeout: 30_000 })
      .toSatisfy(([x]) => Math.abs(x - before[0]) > 50);
    await guest.keyboard.up('KeyW');
    await expectAgreement([creator, guest]);
    await expect.poll(() => greenShare(guest), { timeout: 30_000 }).toBeGreaterThan(0.1);
    expect([...creator.errors, ...guest.errors]).toEqual([]);
    replayPath = await downloadedReplay(host, browser, 'yard', () => chooseFromMenu(guest, 'Save replay'));
    await Promise.all(pages.splice(0).map((page) => page.close()));

    const later = await open(game.lanUrl);
    await pressButton(later, 'Replays');
    await downloadedReplay(host, browser, 'yard', () => pressButton(later, 'Keep'));
    const backup = await downloadedFile(host, browser, 'coldsnap-backup$', () =>
      pressButton(later, 'Export all'),
    );
    await keepScreenshot(later, 'replays-kept');
    await later.goto(game.lanUrl);
    await createRoom(later);
    await chooseMap(later, 'yard', 'Played before');

    const elsewhere = await open(game.url.replace('localhost', 'elsewhere.localhost'));
    await control(elsewhere, 'Replays');
    await dropFromDisk(elsewhere, backup);
    await waitForText(elsewhere, 'Imported 1 match');
    await keepScreenshot(elsewhere, 'replays-imported');
    await pressButton(elsewhere, 'Watch');
    await waitForText(elsewhere, 'Checksums hold');
    expect([...later.errors, ...elsewhere.errors]).toEqual([]);
  });

  it('is asked for by a text log of that match, in a browser that lacks it', async () => {
    // A third origin, whose cache is empty.
    const page = await open(game.url.replace('localhost', 'third.localhost'));
    await pressButton(page, 'Replays');
    await control(page, 'Open a file');
    await dropFile(page, 'match.jsonl', textLog());
    await waitForText(page, 'Add that map');
    await dropFile(page, 'other.bsp', OTHER_MAP);
    await waitForText(page, 'but the one given has');
    mkdirSync(join(host.folder, 'Downloads/yard'), { recursive: true });
    writeFileSync(join(host.folder, 'Downloads/yard/yard.pk3'), PK3);
    await dropFromDisk(page, join(host.folder, 'Downloads'));
    await page.waitForSelector('.deck .tick');
    expect(page.errors).toEqual([]);
  });

  it('comes with the replay of that match, to a browser that lacks it', async () => {
    const page = await open(game.url.replace('localhost', 'fourth.localhost'));
    await control(page, 'Replays');
    await dropFile(page, 'match.coldsnap', readFileSync(replayPath));
    await waitForText(page, 'Checksums hold');
    expect(page.errors).toEqual([]);
  });

  it('is needed to verify that log, and no other map will do', async () => {
    const logPath = join(host.folder, 'match.jsonl');
    writeFileSync(logPath, textLog());
    const verifyWith = (name, bytes) => {
      writeFileSync(join(host.folder, name), bytes);
      return coldsnapReplay('verify', logPath, '--map', join(host.folder, name));
    };
    const [right, wrong, none, carried] = await Promise.all([
      verifyWith('yard.pk3', PK3),
      verifyWith('other.bsp', OTHER_MAP),
      coldsnapReplay('verify', logPath),
      coldsnapReplay('verify', replayPath),
    ]);
    expect([right.code, wrong.code, none.code, carried.code]).toEqual([0, 2, 2, 0]);
    expect(right.json.checksumsCompared).toBeGreaterThan(0);
    expect(wrong.stderr).toMatch(/needs the map "yard" with the hash \w+, but the one given has/);
    expect(none.stderr).toMatch(/needs the map "yard".*--map FILE/);
  });

  it("comes from the server, also for someone who joins the match, though the host's copy is damaged", async () => {
    const creator = await open(game.url, openUndrawnGame, { prepare: damageBundles });
    const code = await createRoom(creator);
    await chooseMap(creator, 'offered', 'On this server');
    await waitForText(creator, 'with textures missing');
    await startMatch([creator]);
    await waitTicks(creator, 30);
    const requested = [];
    const guest = await open(`${game.lanUrl}?room=${code}`, openUndrawnGame, {
      prepare: (page) => page.on('request', (request) => requested.push(request.url())),
    });
    await waitForHumans(guest, 2);
    expect(requested).toContainEqual(expect.stringContaining('offered'));
    await expectAgreement([creator, guest]);
  });
});
