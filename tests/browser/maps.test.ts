import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { buildPk3, buildTga, furnishedMap, STONE } from '../level/quake/build-map.ts';
import { expectAgreement } from '../support/agreement.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { control, positionOf, waitTicks } from '../support/page.ts';
import {
  createRoom,
  openGame,
  openUndrawnGame,
  pressButton,
  startMatch,
  waitForHumans,
  waitForText,
} from '../support/players.ts';

/** Large enough to cross in many chunks. */
const GREEN = buildTga({
  width: 512,
  height: 512,
  data: new Uint8Array(512 * 512 * 3).map((_, at) => (at % 3 === 1 ? 255 : Math.random() * 40)),
});
const PK3 = buildPk3({ 'maps/yard.bsp': furnishedMap(), [`${STONE.name}.tga`]: GREEN });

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

describe.skipIf(lacks('chromium'))('an imported map', () => {
  let host, game, browser;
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

  async function drop(page, name, bytes) {
    await control(page, 'Add map files');
    await page.evaluate(
      (fileName, base64) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], fileName),
        );
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      name,
      Buffer.from(bytes).toString('base64'),
    );
  }

  it('goes from the host to a guest on plain http, who plays on it and keeps it', async () => {
    const creator = await open(game.url);
    const code = await createRoom(creator);
    await drop(creator, 'cut.pk3', PK3.subarray(0, 1000));
    await waitForText(creator, 'cut.pk3: the archive is cut short');
    await drop(creator, 'yard.pk3', PK3);
    await waitForText(creator, 'Loaded yard');

    // Another origin, so the two share no cache. The server does not have this map.
    const guest = await open(`${game.lanUrl}?room=${code}`, openGame, { prepare: recordProgress });
    await waitForText(guest, 'Stands still: func_rotating');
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

    const later = await open(game.lanUrl);
    await createRoom(later);
    await later.waitForSelector('optgroup[label="Played before"]');
    await pressButton(later, 'Load map');
    await waitForText(later, 'Loaded yard');
  });

  it('comes from the server, and reaches someone who joins the running match', async () => {
    const creator = await open(game.url);
    const code = await createRoom(creator);
    await creator.waitForSelector('optgroup[label="On this server"]');
    await (await control(creator, 'Quake 3 map', 'combobox')).select('offered');
    await pressButton(creator, 'Load map');
    await waitForText(creator, 'Missing images: textures/test/stone');
    await startMatch([creator]);
    await waitTicks(creator, 30);
    const guest = await open(`${game.lanUrl}?room=${code}`);
    await waitForHumans(guest, 2);
    await expectAgreement([creator, guest]);
  });
});
