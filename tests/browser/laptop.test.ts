import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { control, fillIn, keepScreenshot, nextFrame, startPractice } from '../support/page.ts';
import { createRoom, openUndrawnGame, pressButton, waitForStatus, waitForText } from '../support/players.ts';
import { findCutNames } from './layout.ts';

const LAPTOP = { width: 1024, height: 640 };
/** The widest that the game suggests. */
const NAMES = ['Wobbly Dumpling', 'Bouncy Dumpling'];

async function centreOf(page, name) {
  const { x, y, width, height } = await (await control(page, name)).boundingBox();
  return [x + width / 2, y + height / 2];
}

describe.skipIf(lacks('chromium'))('on a laptop', () => {
  let host, game, browser, page;
  beforeAll(async () => {
    host = await Host.open();
    [game, browser] = await Promise.all([serveGame(host), launchBrowser(host)]);
    // As in Safari before 18.4, when it refuses.
    const prepare = (blank) =>
      blank.evaluateOnNewDocument(() => {
        Element.prototype.requestPointerLock = () =>
          void setTimeout(() => document.dispatchEvent(new Event('pointerlockerror')));
      });
    page = await openUndrawnGame(browser, game.url, { viewport: LAPTOP, prepare });
  });
  afterAll(() => host?.close());

  it('a side button is bound without going Back, and Back closes the settings', async () => {
    await pressButton(page, 'Settings');
    await (await control(page, 'Keys', 'radio')).click();
    await pressButton(page, 'Scores: Tab');
    await (await control(page, 'Scores: Tab')).click({ button: 'back' });
    await control(page, 'Scores: Mouse 4');
    await nextFrame(page);
    expect(await page.$('.settings')).not.toBeNull();
    await page.evaluate(() => history.back());
    await page.waitForSelector('.settings', { hidden: true });
    expect(page.url()).toBe(game.url);
  });

  it('dragging aims where the lock is refused, and Tab moves no focus', async () => {
    await startPractice(page);
    await page.mouse.click(600, 300);
    await waitForText(page, 'Drag to aim');
    await page.keyboard.press('Tab');
    expect(await page.evaluate(() => document.activeElement === document.body)).toBe(true);
  });

  it('the second click of a double click picks nothing in the lobby', async () => {
    await page.keyboard.press('Escape');
    await page.mouse.move(...(await centreOf(page, 'Change match')));
    await page.mouse.down();
    await page.mouse.up();
    const { x, y } = await (await control(page, 'Instafreeze', 'radio')).boundingBox();
    await page.mouse.move(x + 9, y + 9);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    expect(await page.$eval('.modes label:has(:checked)', (label) => label.textContent)).toBe('Freeze');
    await pressButton(page, 'Leave');
  });

  it('suggested names are whole in the roster and the table', async () => {
    await fillIn(page, 'Name', NAMES[0]);
    const code = await createRoom(page);
    const guest = await openUndrawnGame(browser, `${game.url}?room=${code}`);
    await waitForStatus(guest, ({ room }) => room);
    await fillIn(guest, 'Name', NAMES[1]);
    await guest.keyboard.press('Enter');
    await waitForText(page, `called ${NAMES[1]}`);
    await pressButton(page, 'Move Bouncy Dumpling to the other team');
    await waitForStatus(guest, ({ seat }) => seat === 2);

    // Both reload at once, and the host's kept seat brings a table, and spares it the wait for the others.
    await page.evaluateOnNewDocument((names) => {
      const { getItem } = Storage.prototype;
      Storage.prototype.getItem = function (key) {
        if (key !== 'coldsnap.seat') return getItem.call(this, key);
        const kept = JSON.parse(getItem.call(this, key));
        const row = (id, at) => ({ id, name: names[at], played: 12, won: 10, freezes: 123, thaws: 45 });
        const series = { matches: 12, table: Object.keys(kept.seats).map(row), ballot: null };
        const choices = { ...kept.notes.choices, series, rotatedAfter: 12 };
        return JSON.stringify({ ...kept, notes: { choices }, alone: true, pageGone: true });
      };
    }, NAMES);
    await Promise.all([page, guest].map((each) => each.goto('about:blank')));
    for (const each of [page, guest]) {
      await each.goto(`${game.url}?room=${code}`);
      await waitForStatus(each, ({ room }) => room);
    }
    await waitForStatus(guest, ({ seat }) => seat === 2);
    await waitForText(page, 'After 12 matches');
    for (const [width, height] of [
      [1280, 720],
      [1024, 768],
      [800, 600],
      [1024, 640],
    ]) {
      await page.setViewport({ width, height });
      await nextFrame(page);
      await keepScreenshot(page, `lobby at ${width}x${height}`);
      expect.soft(await page.evaluate(findCutNames, NAMES), `${width}x${height}`).toEqual([]);
    }

    await guest.setViewport({ width: 360, height: 640 });
    await fillIn(page, 'Chat', 'Ready?');
    await page.keyboard.press('Enter');
    await guest.waitForSelector('.chat-news .count');
    await keepScreenshot(guest, 'news of chat');
    await pressButton(guest, 'Go to the chat');
    await guest.waitForSelector('.chat-news', { hidden: true });
    await guest.close();
  });

  it('the first press after changing between the mouse and the screen lands', async () => {
    await page.touchscreen.tap(...(await centreOf(page, 'Lock room')));
    await page.waitForSelector('[data-fingers]');
    await (await control(page, 'Unlock room')).scrollIntoView();
    await page.mouse.click(...(await centreOf(page, 'Unlock room')));
    await control(page, 'Lock room');
    await keepScreenshot(page, 'lobby after a touch');
  });
});
