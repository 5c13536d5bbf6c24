import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { readReplay, verifyReplay } from '../../src/api/replay.ts';
import { goldenPath } from '../golden/golden.ts';
import { textOf } from '../replay/matches.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import {
  chooseFromMenu,
  control,
  dropFile,
  dropFromDisk,
  keepScreenshot,
  startPractice,
  waitTicks,
} from '../support/page.ts';
import {
  createRoom,
  openUndrawnGame,
  pressButton,
  startMatch,
  statusOf,
  waitForHumans,
  waitForStatus,
  waitForText,
} from '../support/players.ts';
import { coldsnapReplay, downloadedFile, downloadedReplay } from '../support/replays.ts';

let host;
let game;
let browser;

const downloaded = (action) => downloadedReplay(host, browser, 'station', action);

/** The page answers only for the last 10 s, so this copies each checksum out while it can. */
function keepChecksums(page) {
  return page.evaluateOnNewDocument(() => {
    const kept = {};
    window.keptChecksums = () => {
      const newest = window.coldsnap?.status().confirmedTick ?? 0;
      for (let tick = Math.max(0, newest - 600); tick < newest; tick++)
        kept[tick] ??= coldsnap.checksumAt(tick);
      return kept;
    };
    setInterval(keptChecksums, 1000);
  });
}

const shownTick = (page) => page.$eval('.deck .tick', (label) => Number(label.textContent.split(' ')[1]));
const waitForShownTick = (page, tick) =>
  vi.waitFor(async () => expect(await shownTick(page)).toBe(tick), 60_000);

describe.skipIf(lacks('chromium'))('replays in the page', () => {
  beforeAll(async () => {
    host = await Host.open();
    [game, browser] = await Promise.all([serveGame(host), launchBrowser(host)]);
  });
  afterAll(() => host?.close());

  test("a match with a reload in it verifies in Node to the browsers' own checksums", async () => {
    const creator = await openUndrawnGame(browser, game.url, { prepare: keepChecksums });
    const guest = await openUndrawnGame(browser, `${game.url}?room=${await createRoom(creator)}`, {
      prepare: keepChecksums,
    });
    const pages = [creator, guest];
    await startMatch(pages);
    await creator.keyboard.down('KeyW');
    await waitTicks(creator, 60);
    await guest.reload();
    await waitForHumans(guest, 2);
    await guest.keyboard.down('KeyD');
    await waitTicks(guest, 120);

    const files = [];
    for (const page of pages) files.push(await downloaded(() => chooseFromMenu(page, 'Save replay')));
    const { code, json } = await coldsnapReplay('verify', ...files);
    expect([code, json.files.map(({ firstTick }) => firstTick > 0)]).toEqual([0, [false, true]]);
    for (const [at, page] of pages.entries()) {
      const { ticks, checksum, checksumsCompared } = json.files[at];
      await waitForStatus(page, ({ confirmedTick }, last) => confirmedTick > last, ticks);
      expect((await page.evaluate(() => keptChecksums()))[ticks]).toBe(checksum);
      expect(checksumsCompared).toBeGreaterThan(5);
    }
    expect(await coldsnapReplay('diff', ...files)).toMatchObject({ code: 0, json: { same: true } });
    expect((await coldsnapReplay('info', files[0])).json.people).toEqual(
      expect.arrayContaining(
        (await statusOf(creator)).players.filter(({ bot }) => !bot).map(({ name }) => name),
      ),
    );
    for (const page of pages) {
      expect(page.errors).toEqual([]);
      await page.close();
    }
  });

  test('a crashed tab loses at most 5 s, and its match can be downloaded, watched and deleted', async () => {
    const doomed = await openUndrawnGame(browser, game.url);
    await startPractice(doomed);
    const { confirmedTick } = await waitForStatus(doomed, (status) => status.confirmedTick > 400);
    (await doomed.createCDPSession()).send('Page.crash').catch(() => {});
    await new Promise((resolve) => doomed.once('error', resolve));

    const page = await openUndrawnGame(browser, game.url);
    await pressButton(page, 'Replays');
    const file = await downloaded(() => pressButton(page, 'Download'));
    const verdict = verifyReplay(readReplay(readFileSync(file)));
    expect(verdict).toMatchObject({ cut: true, firstMismatchTick: null });
    expect(confirmedTick - verdict.ticks).toBeLessThanOrEqual(300);

    await pressButton(page, 'Watch');
    await waitForText(page, 'Checksums hold · cut short');
    await pressButton(page, 'Back');
    await control(page, 'Delete');
    const rows = () => page.$$eval('.replay-list li', (items) => items.map(({ textContent }) => textContent));
    const before = await rows();
    // The crashed match is the only one that lacks its end: a tab that is reloaded or closed still writes it.
    expect(before.map((text) => /unfinished|cut short/.test(text))).toEqual(before.map((_, at) => at === 0));
    await pressButton(page, 'Delete');
    await pressButton(page, 'Delete for good');
    await vi.waitFor(async () => expect(await rows()).not.toContain(before[0]), 60_000);
    expect(page.errors).toEqual([]);
    await page.close();
  });

  test('a forbidden store gives a notice, and play goes on', async () => {
    const forbid = () => {
      indexedDB.open = () => {
        throw new DOMException('', 'SecurityError');
      };
    };
    const page = await openUndrawnGame(browser, game.url, {
      prepare: (fresh) => fresh.evaluateOnNewDocument(forbid),
    });
    await Promise.all([waitForText(page, 'this match will not be kept'), startPractice(page)]);
    await waitTicks(page, 30);
    const file = await downloaded(() => chooseFromMenu(page, 'Save replay'));
    expect(verifyReplay(readReplay(readFileSync(file))).ok).toBe(true);
    await page.close();
  });

  test('the viewer plays, steps, scrubs, follows, flies and judges a file', async () => {
    const page = await openUndrawnGame(browser, game.url);
    await pressButton(page, 'Replays');
    await (await page.waitForSelector('.replay-list [type="file"]')).uploadFile(goldenPath('glacier'));
    await waitForText(page, 'Checksums hold');
    expect((await page.$$('.mark.freeze')).length).toBeGreaterThan(0);
    expect((await page.$$('.mark.round')).length).toBeGreaterThan(0);

    await pressButton(page, 'Pause');
    await (await control(page, 'Timeline', 'slider')).press('End');
    await waitForShownTick(page, 5400);
    await page.keyboard.press('ArrowLeft');
    await pressButton(page, 'Back one tick');
    await waitForShownTick(page, 5099);
    await pressButton(page, 'Forward one tick');
    await waitForShownTick(page, 5100);
    await (await control(page, 'Speed', 'combobox')).select('8');
    await pressButton(page, 'Play');
    await waitForShownTick(page, 5400);

    // The HUD names whoever is followed, and shows only once the view has drawn the replay's world.
    await (await control(page, 'Timeline', 'slider')).press('Home');
    await page.keyboard.press('Digit2');
    await page.waitForFunction(() => /Watching\s*Bo/.test(document.querySelector('.hud-layer').textContent));
    await page.keyboard.press('KeyF');
    await waitForText(page, 'Click to look');

    await dropFile(page, 'cut.coldsnap', readFileSync(goldenPath('floes')).subarray(0, 99));
    await waitForText(page, 'Cannot open cut.coldsnap: the file is cut short');
    await downloadedFile(host, browser, '^coldsnap-glacier.*(webm|mp4)$', async () => {
      await pressButton(page, 'Save video');
      await dropFromDisk(page, goldenPath('floes'));
      await waitForText(page, 'A video is being recorded');
    });

    await pressButton(page, 'Back');
    await dropFile(page, 'notes.txt', 'Buy fish');
    await waitForText(page, 'Cannot open notes.txt: not a Coldsnap replay or a Quake 3 map.');
    const text = textOf(readReplay(readFileSync(goldenPath('floes'))));
    await dropFile(
      page,
      'edited.jsonl',
      text.replace(/"tick":300,"checksum":\d+/, '"tick":300,"checksum":1'),
    );
    await waitForText(page, 'Checksums differ from tick 300');
    expect(page.errors).toEqual([]);
    await page.close();
  });

  test('two logs open at their first difference, in an inspector that follows the tick', async () => {
    const text = textOf(readReplay(readFileSync(goldenPath('floes'))));
    const files = [
      text,
      text.replace(/\{"tick":90[1-9],/, (line) => `{"tick":900,"commands":{"1":{"right":-99}}}\n${line}`),
    ];
    const paths = files.map((log, at) => {
      writeFileSync(join(host.folder, `peer-${at}.jsonl`), log);
      return join(host.folder, `peer-${at}.jsonl`);
    });
    const page = await openUndrawnGame(browser, game.url);
    await pressButton(page, 'Replays');
    await (await page.waitForSelector('.replay-list [type="file"]')).uploadFile(...paths);
    await waitForText(page, 'They first differ at tick 900');
    await waitForText(page, 'Fields at tick 900');
    const rows = (part) =>
      page.$$eval(`.inspector .${part} tr`, (all) =>
        all.map(({ cells }) => [...cells].map((cell) => cell.textContent)),
      );
    expect(await rows('difference')).toContainEqual(['2 · Bo: right', expect.any(String), '-99']);
    expect(await rows('difference')).toContainEqual(['Fields at tick 901, after them', 'A', 'B']);
    await waitForText(page, 'A is peer-0.jsonl');
    await keepScreenshot(page, 'inspector');
    expect((await rows('commands'))[1][1]).toMatch(/yaw\s-?\d+/);

    await (await control(page, 'Find a field', 'searchbox')).type('game.tick');
    await pressButton(page, 'Forward one tick');
    await vi.waitFor(async () => expect((await rows('fields'))[0]).toEqual(['game.tick', '901']), 60_000);
    await dropFile(page, 'notes.jsonl', 'Buy fish');
    await waitForText(page, 'Cannot compare: not a Coldsnap replay.');
    await dropFromDisk(page, paths[0]);
    await waitForText(page, 'They agree');
    await dropFromDisk(page, paths[1], paths[0]);
    await waitForText(page, 'A is peer-1.jsonl');
    await waitForText(page, 'They first differ at tick 900');
    await pressButton(page, 'Inspect');
    await page.waitForSelector('.inspector', { hidden: true });
    expect(page.errors).toEqual([]);
  });
});
