import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { buildBsp, buildPk3, buildTga, furnishedMap, STONE } from '../level/quake/build-map.ts';
import { expectAgreement } from '../support/agreement.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { control, dropFile } from '../support/page.ts';
import { createRoom, openUndrawnGame, startMatch, waitForText } from '../support/players.ts';
import { Shaper } from '../support/shaper.ts';

/** Noise, which no archive can shrink. */
const TEXTURE = buildTga({ width: 1024, height: 512, data: randomBytes(1024 * 512 * 3) });
const mapNamed = (name) => buildPk3({ [`maps/${name}.bsp`]: furnishedMap(), [`${STONE.name}.tga`]: TEXTURE });

/** The shares of the progress bars in a page's roster. */
const guestShares = (page) => page.$$eval('.roster progress', (bars) => bars.map(({ value }) => value));
const SOON = { timeout: 60_000, interval: 200 };

describe.skipIf(lacks('chromium', 'namespaces'))('a map on its way to the guests', () => {
  let host, game, browser, shaper;
  const pages = [];

  /** Each player has an origin of their own, and so a cache of their own. */
  async function open(player, code = '') {
    const url = game.url.replace('localhost', `${player}.localhost`) + (code && `?room=${code}`);
    pages.push(await openUndrawnGame(browser, url, { prepare: (page) => shaper.attach(page, player) }));
    return pages.at(-1);
  }

  async function hostWith(player, name) {
    const page = await open(player);
    const code = await createRoom(page);
    await control(page, 'Add map files');
    await dropFile(page, `${name}.pk3`, mapNamed(name));
    await waitForText(page, `Loaded ${name}`);
    return { page, code };
  }

  beforeAll(async () => {
    host = await Host.open();
    const maps = join(host.folder, 'maps');
    mkdirSync(maps);
    writeFileSync(join(maps, 'served.pk3'), mapNamed('served'));
    writeFileSync(join(maps, 'namesake.bsp'), buildBsp({}));
    [game, browser, shaper] = await Promise.all([
      serveGame(host, { flags: ['--no-relay', '--maps', maps] }),
      launchBrowser(host),
      Shaper.start(host),
    ]);
  });
  afterEach(() => Promise.all(pages.splice(0).map((page) => page.close())));
  afterAll(() => host?.close());

  it("shows the host each guest's progress, and goes on after the host reloads", async () => {
    await shaper.set('ana', { roundTripMs: 60, uplinkKbit: 1000 });
    // The server has another map of this name, which must not be taken for it.
    const { page: ana, code } = await hostWith('ana', 'namesake');
    const guests = await Promise.all([open('ben', code), open('cy', code)]);
    const isHalfway = (shares) => shares.length === 2 && shares.every((share) => share > 0.3 && share < 0.8);
    const isFromAna = async () => (await shaper.sent('ana')).bytes > TEXTURE.length / 4;
    await expect.poll(async () => (await isFromAna()) && isHalfway(await guestShares(ana)), SOON).toBe(true);
    await ana.reload();
    await expect.poll(() => guestShares(ana), SOON).toHaveLength(2);
    await expect.poll(() => guestShares(ana), SOON).toEqual([]);
    // With a copy for each guest it would be over two, and more if they had begun again.
    expect((await shaper.sent('ana')).bytes / TEXTURE.length).toBeLessThan(2);

    const isHost = (page) => page.$('.options fieldset:not([disabled])');
    const all = [ana, ...guests];
    const hosts = await Promise.all(all.map(isHost));
    await startMatch([...all.filter((_, at) => hosts[at]), ...all.filter((_, at) => !hosts[at])]);
    await expectAgreement(all);
    expect(all.flatMap(({ errors }) => errors)).toEqual([]);
  });

  it("comes from the server if that has the same, and spares the host's link", async () => {
    const { page: dee, code } = await hostWith('dee', 'served');
    await startMatch([dee, await open('eli', code)]);
    expect((await shaper.sent('dee')).bytes).toBeLessThan(TEXTURE.length / 3);
  });
});
