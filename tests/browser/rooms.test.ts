import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { buildSite, Host, lacks, launchBrowser, serveFolder, serveGame } from '../support/index.ts';
import { chooseFromMenu, control, enterCode, fillIn, pick, startPractice } from '../support/page.ts';
import {
  createRoom,
  nextChecksums,
  openUndrawnGame,
  pressButton,
  startMatch,
  statusOf,
  waitForHumans,
  waitForStatus,
  waitForText,
} from '../support/players.ts';
import { findOverlaps } from './layout.ts';

describe.skipIf(lacks('chromium'))('a room', () => {
  let host, game, browser;
  const pages = [];

  /** The page gets a frame only when a test calls `drawFrame`, so it never builds the title's scene. */
  async function open(url = game.url, script = '') {
    const withoutFrames = 'window.requestAnimationFrame = (draw) => { window.drawFrame = draw; };';
    const prepare = (page) => page.evaluateOnNewDocument(withoutFrames + script);
    pages.push(await openUndrawnGame(browser, url, { prepare }));
    return pages.at(-1);
  }

  async function openRoom() {
    const creator = await open();
    const code = await createRoom(creator);
    return { creator, code, link: `${game.url}?room=${code}` };
  }

  beforeAll(async () => {
    host = await Host.open();
    [game, browser] = await Promise.all([serveGame(host), launchBrowser(host)]);
  });
  afterEach(() => Promise.all(pages.splice(0).map((page) => page.close())));
  afterAll(() => host?.close());

  it('shares its link, its choices and its chat, and shows names and words as typed', async () => {
    const { creator, code } = await openRoom();
    const link = await (await control(creator, 'Invitation link', 'textbox')).evaluate((box) => box.value);
    expect(link).toBe(`${game.lanUrl}?room=${code}`);
    await waitForText(creator, 'Anyone on your network');

    const name = '<b>企鵝</b> بطريق 🐧';
    const words = '<img src=x> привет 👩‍👩‍👧 &amp;';
    const guest = await open(game.lanUrl);
    await fillIn(guest, 'Name', name);
    await enterCode(guest, link);
    await fillIn(guest, 'Chat', words);
    await guest.keyboard.press('Enter');
    await waitForText(creator, `${name} ${words}`);

    // The guest's page is on plain http, where there is no `navigator.clipboard`.
    await pressButton(guest, 'Copy link');
    await waitForText(guest, 'Copied!');

    await pick(creator, 'Arena', 'Floes');
    await pick(creator, 'Team size', '2');
    await pressButton(guest, 'Play for Coral');
    await waitForStatus(creator, ({ players }) => players[1].team === 0);
    await startMatch([creator, guest]);
    const { players } = await statusOf(guest);
    expect(players.map(({ bot }) => bot)).toEqual([false, true, false, true]);
    expect(players[2].name).toBe(name);

    await creator.keyboard.press('Enter');
    await creator.keyboard.type('wasd');
    await creator.keyboard.press('Enter');
    await waitForText(guest, ' wasd');
    await chooseFromMenu(creator, 'Back to lobby');
    await waitForText(guest, 'Waiting for the host');
    await pressButton(guest, 'Leave');
    await waitForText(creator, `${name} left.`);
    expect([...creator.errors, ...guest.errors]).toEqual([]);
  });

  it('gives a seat back to a reloaded tab, and not to a duplicate of it', async () => {
    const { creator, link } = await openRoom();
    const guest = await open(link);
    await startMatch([creator, guest]);
    const copied = await guest.evaluate(() => JSON.stringify(sessionStorage));
    const duplicate = await open(link, `Object.assign(sessionStorage, ${copied})`);
    expect((await waitForHumans(duplicate, 3)).seat).toBe(2);

    await guest.reload();
    expect((await waitForHumans(guest, 3)).seat).toBe(1);
    const news = await creator.$eval('.chat', (chat) => chat.textContent);
    expect(news.match(/ joined\./g)).toHaveLength(2);
  });

  it('tells of a desync, and offers a report that names the field', async () => {
    const { creator, link } = await openRoom();
    // A world is a view on the start of its match's state, and its second word is the random number.
    const guest = await open(
      link,
      `
      const { subarray } = Int32Array.prototype;
      window.worlds = new Set();
      Int32Array.prototype.subarray = function (from, to) {
        if (from === 0 && to > 300) worlds.add(this);
        return subarray.call(this, from, to);
      };
      URL.createObjectURL = (blob) => ((window.saved = blob), '#');`,
    );
    await startMatch([creator, guest]);
    await guest.evaluate(() => {
      const { confirmedTick } = coldsnap.status();
      for (const words of worlds) if (words[0] === confirmedTick) words[1] ^= 1;
    });
    await waitForStatus(guest, ({ desyncs }) => desyncs > 0);
    await waitForText(guest, 'The games disagreed');
    await chooseFromMenu(guest, 'Save desync report');
    const report = JSON.parse(await guest.evaluate(() => saved.text()));
    expect(report.fields.map(({ name }) => name)).toContain('game.random');
    await expect
      .poll(async () => new Set(await nextChecksums([creator, guest])).size, { timeout: 60_000 })
      .toBe(1);
  });

  it('is still there, with its lock, after its only player reloads, and is forgotten on Leave', async () => {
    const { creator, code } = await openRoom();
    await pressButton(creator, 'Lock room');
    await startMatch([creator]);
    await creator.reload();
    await waitForText(creator, 'match going, so it has ended');
    expect(await statusOf(creator)).toMatchObject({ room: code, seat: 0 });
    await control(creator, 'Unlock room');
    await pressButton(creator, 'Leave');
    await enterCode(creator, code);
    await waitForText(creator, 'No room has that code');
  });

  it('lets a closed tab back into a locked 1v1, and outlives a reload of everyone', async () => {
    const { creator, link, code } = await openRoom();
    await pick(creator, 'Team size', '1');
    await control(await open(link), 'Copy link');
    await pressButton(creator, 'Lock room');
    await waitForText(pages[1], 'The room is locked');
    await pages.pop().close({ runBeforeUnload: true });
    await waitForText(creator, 'away');
    const guest = await open(link);
    expect((await waitForStatus(guest, ({ room }) => room)).seat).toBe(1);
    await waitForText(creator, 'direct');

    await Promise.all([creator, guest].map((page) => page.reload()));
    for (const page of [creator, guest]) {
      expect((await waitForStatus(page, ({ players }) => players.length === 2)).room).toBe(code);
      await waitForText(page, 'The room is locked');
    }
    expect([...creator.errors, ...guest.errors]).toEqual([]);
  });

  it('is not left by Escape or Back, shows Start match in a small window, and lets people type on', async () => {
    const { creator, link } = await openRoom();
    const escapeWhileLoading = `new MutationObserver(() => {
      if (!document.querySelector('#screen .opaque')) return;
      window.escaped = dispatchEvent(new KeyboardEvent('keydown', { code: 'Escape' }));
    }).observe(document, { subtree: true, childList: true })`;
    const guest = await open(link, escapeWhileLoading);
    await control(await open(link), 'Copy link');
    await pick(creator, 'Team size', '4');
    await creator.setViewport({ width: 1024, height: 640 });
    await creator.$eval('.lobby', (lobby) => lobby.scrollTo(0, 0));
    expect(await creator.evaluate(findOverlaps, '.lobby :is(.panel, footer .button)')).toEqual([]);
    await guest.evaluate(() => history.back());
    await waitForText(guest, 'Leave this room?');

    await startMatch([...pages]);
    expect(await guest.evaluate('escaped')).toBeDefined();
    await guest.evaluate(() => history.back());
    await waitForText(guest, 'The match goes on');
    expect(guest.url()).toBe(link);
    await pressButton(guest, 'Resume');
    await guest.keyboard.press('Enter');
    await guest.keyboard.type('good ');
    await chooseFromMenu(creator, 'Back to lobby');
    await waitForText(guest, 'Waiting for the host');
    await guest.keyboard.type('game\n');
    await waitForText(creator, 'good game');
  });

  it('can be locked, watched, joined from the stands and left by removal', async () => {
    const { creator, link } = await openRoom();
    await pressButton(creator, 'Lock room');
    const guest = await open(link);
    await waitForText(guest, 'That room is locked');
    await pressButton(creator, 'Unlock room');
    await pressButton(guest, 'Try again');
    await pressButton(guest, 'Watch');
    await waitForText(creator, '1 watching');
    await pressButton(creator, 'Start match');
    expect((await waitForHumans(guest, 1)).seat).toBeNull();
    await guest.evaluate('drawFrame(performance.now())');
    await waitForText(guest, 'follow the next player');

    await chooseFromMenu(guest, 'Play for Cobalt');
    const { players, seat } = await waitForHumans(guest, 2);
    await chooseFromMenu(creator, `Remove ${players[seat].name}`);
    await waitForText(guest, 'You were removed');
    await waitForHumans(creator, 1);
    await pressButton(guest, 'Back');
    await control(guest, 'Create room');
  });

  it('says that a code is misspelt, or that no room has it', async () => {
    const page = await open();
    await enterCode(page, 'ABC');
    await waitForText(page, 'six letters and digits');
    await enterCode(page, 'ZZZZZZ');
    await waitForText(page, 'No room has that code');
    await pressButton(page, 'Back');
    await control(page, 'Join');
  });

  it('is full once its seats and its four places to watch are taken', async () => {
    const { creator, link } = await openRoom();
    for (let guests = 0; guests < 5; guests++) await control(await open(link), 'Copy link');
    await pick(creator, 'Team size', '1');
    await waitForText(creator, '4 watching');
    const late = await open(link);
    await waitForText(late, 'That room is full');
    await pressButton(pages[1], 'Leave');
    await waitForText(creator, 'left.');
    await pressButton(late, 'Try again');
    await control(late, 'Copy link');
  });

  it('turns away another build of the game', async () => {
    const site = join(host.folder, 'other-build');
    cpSync(await buildSite(host), site, { recursive: true });
    const [, entry] = /src="\.\/assets\/([^"]+\.js)"/.exec(readFileSync(join(site, 'index.html'), 'utf8'));
    renameSync(join(site, 'assets', entry), join(site, 'assets', 'other.js'));
    for (const file of readdirSync(site, { recursive: true }).filter((name) => /\.(js|html)$/.test(name))) {
      writeFileSync(join(site, file), readFileSync(join(site, file), 'utf8').replaceAll(entry, 'other.js'));
    }
    writeFileSync(join(site, 'config.json'), JSON.stringify({ signalling: `${game.url}signal` }));
    const { code } = await openRoom();
    await waitForText(await open(`${await serveFolder(host, site)}?room=${code}`), 'different version');
  });

  it('cannot be made without signalling, while practice still starts', async () => {
    const site = join(host.folder, 'no-signalling');
    cpSync(await buildSite(host), site, { recursive: true });
    writeFileSync(join(site, 'config.json'), JSON.stringify({ signalling: 'nothing-here' }));
    const page = await open(await serveFolder(host, site));
    await pressButton(page, 'Create room');
    await waitForText(page, 'cannot be reached');
    await pressButton(page, 'Back');
    expect((await startPractice(page)).room).toBeNull();
  });
});
