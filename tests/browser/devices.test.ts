import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { Host, hidePage, lacks, launchBrowser, serveGame } from '../support/index.ts';
import {
  chooseFromMenu,
  control,
  nextFrame,
  pick,
  positionOf,
  startPractice,
  waitTicks,
} from '../support/page.ts';
import {
  openUndrawnGame,
  pressButton,
  statusOf,
  waitForHumans,
  waitForStatus,
  waitForText,
} from '../support/players.ts';

const PHONE = { width: 667, height: 375, hasTouch: true, isMobile: true };
const PAD = { A: 0, B: 1, Start: 9, Down: 13 };

const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const stored = (page) => page.evaluate(() => JSON.parse(localStorage['coldsnap.settings']));

/**
 * Gives the page a clock that runs only until `window.untilTick`, so that however slow the machine is, the
 * test ends within the warm-up, and before the one bot arrives.
 */
function holdClock(page) {
  return page.evaluateOnNewDocument(() => {
    localStorage['coldsnap.settings'] ??= JSON.stringify({ rules: { teamSize: 1 } });
    let nowMs = 0;
    performance.now = () => nowMs;
    window.untilTick = 20;
    setInterval(() => {
      if (!(window.coldsnap?.status().tick >= window.untilTick)) nowMs += 1000 / 60;
    }, 8);
  });
}

async function run(page, ticks) {
  const until = await page.evaluate((more) => (window.untilTick = coldsnap.status().tick + more), ticks);
  await waitForStatus(page, ({ tick }, wanted) => tick >= wanted, until);
}

/** Holds a control for a few ticks. Returns how far the player went, and which way, in degrees. */
async function stride(page, hold, letGo) {
  await run(page, 0);
  const from = await positionOf(page);
  await hold();
  await run(page, 10);
  await letGo();
  await run(page, 30);
  const to = await positionOf(page);
  const [east, north] = [to[0] - from[0], to[1] - from[1]];
  return { length: Math.hypot(east, north), heading: (Math.atan2(north, east) * 180) / Math.PI };
}

const rightTurn = (before, after) => ((before.heading - after.heading + 540) % 360) - 180;

/** The clock stands still during the tap, so it is over before any tick can see it held. */
async function expectJump(page, tap) {
  const [, , ground] = await positionOf(page);
  await tap();
  await run(page, 15);
  expect((await positionOf(page))[2] - ground).toBeGreaterThan(20);
}

function prepareGamepad(page) {
  return page.evaluateOnNewDocument(() => {
    window.pad = {
      mapping: 'standard',
      axes: [0, 0, 0, 0],
      buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
      polls: 0,
    };
    navigator.getGamepads = () => {
      window.pad.polls++;
      return [null, window.pad];
    };
  });
}

async function setPad(page, { axes = [0, 0, 0, 0], button = -1 }) {
  const polls = await page.evaluate(
    (tilts, down) => {
      pad.axes = tilts;
      pad.buttons = pad.buttons.map((_, index) => ({ pressed: index === down }));
      return pad.polls;
    },
    axes,
    button,
  );
  await page.waitForFunction((before) => pad.polls > before, { polling: 10 }, polls);
}

async function tapPad(page, button) {
  await setPad(page, { button });
  await setPad(page, {});
}

describe.skipIf(lacks('chromium'))('practice is played', () => {
  let host, game, browser, page;

  beforeAll(async () => {
    host = await Host.open();
    [game, browser] = await Promise.all([serveGame(host), launchBrowser(host)]);
  });
  afterEach(async () => {
    const { errors } = page;
    await page.evaluate(() => localStorage.clear());
    await page.close();
    expect(errors).toEqual([]);
  });
  afterAll(() => host?.close());

  it('by keyboard alone, with a key rebound by its position', async () => {
    page = await openUndrawnGame(browser, game.url, { prepare: holdClock });
    await pressButton(page, 'Settings');
    await pick(page, 'Page', 'Keys');
    await pressButton(page, 'Forward: W');
    await page.keyboard.press('ControlLeft');
    await waitForText(page, 'Ctrl+W closes the tab');
    await page.keyboard.press('Enter');
    await page.keyboard.press('KeyI');
    await page.keyboard.press('Escape');
    await page.reload();

    await control(page, 'Create room');
    for (let stop = 0; stop < 3; stop++) await page.keyboard.press('Tab');
    expect(await focused(page)).toBe('Practice');
    expect(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle)).toBe('solid');
    await page.keyboard.press('Enter');
    await waitForHumans(page, 1);

    // On a French keyboard, this is the key that types something else.
    const keys = await page.createCDPSession();
    const key = (type) => () => keys.send('Input.dispatchKeyEvent', { type, code: 'KeyI', key: 'z' });
    expect((await stride(page, key('keyDown'), key('keyUp'))).length).toBeGreaterThan(10);
    await expectJump(page, () => page.keyboard.press('Space'));
    await page.keyboard.press('KeyQ');
    expect(await stored(page)).toMatchObject({
      version: 1,
      leftShoulder: true,
      bindings: { forward: 'KeyI' },
    });
  });

  it('with every key let go when the window loses focus, and paused while its tab is hidden', async () => {
    page = await openUndrawnGame(browser, game.url, { prepare: holdClock });
    await startPractice(page);
    const blur = () => page.evaluate(() => dispatchEvent(new Event('blur')));
    expect((await stride(page, () => page.keyboard.down('KeyW'), blur)).length).toBeGreaterThan(10);
    expect(
      (
        await stride(
          page,
          () => {},
          () => {},
        )
      ).length,
    ).toBeLessThan(1);

    await hidePage(page);
    await waitForText(page, 'Paused');
    const { tick } = await statusOf(page);
    await page.evaluate('untilTick = Infinity');
    await page.bringToFront();
    await nextFrame(page);
    await nextFrame(page);
    expect((await statusOf(page)).tick - tick).toBeLessThan(2);
    await chooseFromMenu(page, 'Resume');
    await waitTicks(page, 5);
  });

  it('by touch on a phone', async () => {
    page = await openUndrawnGame(browser, game.url, { viewport: PHONE, prepare: holdClock });
    const { touchscreen } = page;
    await (await control(page, 'Practice')).tap();
    await waitForHumans(page, 1);
    let thumb;
    const push = async () => {
      thumb = await touchscreen.touchStart(120, 280);
      await thumb.move(120, 200);
    };
    const first = await stride(page, push, () => thumb.end());
    const finger = await touchscreen.touchStart(330, 120);
    await finger.move(480, 120);
    await finger.end();
    const second = await stride(page, push, () => thumb.end());
    expect(first.length).toBeGreaterThan(10);
    expect(rightTurn(first, second)).toBeCloseTo(45, -1);
    await expectJump(page, async () => (await control(page, 'Jump')).tap());
    await (await control(page, 'Menu')).tap();
    await (await control(page, 'Leave')).tap();
    await control(page, 'Create room');
  });

  it('by gamepad, menus and all', async () => {
    page = await openUndrawnGame(browser, game.url, {
      prepare: (page) => Promise.all([holdClock(page), prepareGamepad(page)]),
    });
    await control(page, 'Create room');
    for (let stop = 0; stop < 3; stop++) await tapPad(page, PAD.Down);
    expect(await focused(page)).toBe('Practice');
    await tapPad(page, PAD.A);
    await waitForHumans(page, 1);

    const push = () => setPad(page, { axes: [0, -1, 0, 0] });
    const rest = () => setPad(page, { axes: [0.1, -0.1, 0.1, 0] });
    const first = await stride(page, push, rest);
    await setPad(page, { axes: [0, 0, 0.6, 0] });
    await nextFrame(page);
    await rest();
    const second = await stride(page, push, rest);
    expect(first.length).toBeGreaterThan(10);
    expect(rightTurn(first, second)).toBeGreaterThan(5);
    await expectJump(page, () => tapPad(page, PAD.A));
    await tapPad(page, PAD.Start);
    expect(await focused(page)).toBe('Resume');
    await tapPad(page, PAD.B);
    await run(page, 5);
    // No key was pressed and nothing was clicked, so only the pad can have asked for sound.
    const fetched = await page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => name),
    );
    expect(fetched.join()).toContain('synthesiser');
  });
});
