import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { recordScript, SCRIPTS } from '../sim/modes/time-trial/script.ts';
import { Host, lacks, launchBrowser, openPage, serveGame } from '../support/index.ts';
import { dropFile } from '../support/page.ts';
import { waitForText } from '../support/players.ts';
import { drive, inputsOf, takeFrames } from './trial-driver.ts';

const press = (page, name) =>
  page.waitForFunction(
    (text) => {
      const button = [...document.querySelectorAll('button')].find(
        (each) => (each.ariaLabel ?? each.textContent) === text,
      );
      button?.click();
      return button;
    },
    { polling: 100 },
    name,
  );

describe.skipIf(lacks('chromium'))('the time trial', () => {
  let host, page;
  beforeAll(async () => {
    host = await Host.open();
    const [game, browser] = await Promise.all([serveGame(host), launchBrowser(host)]);
    page = await openPage(browser, game.url, {
      viewport: { width: 740, height: 360 },
      prepare: takeFrames,
    });
  });
  afterAll(() => host?.close());

  it('is fetched on demand, times a run by keys and mouse, and remembers its medals', async () => {
    const fetched = () =>
      performance.getEntriesByType('resource').some(({ name }) => /time-trial/.test(name));
    await waitForText(page, 'alone, for medals');
    expect(await page.evaluate(fetched)).toBe(false);
    await press(page, 'Time trial');
    await press(page, 'Rink');
    await waitForText(page, 'The clock starts when you move');
    await page.mouse.click(370, 200);
    await page.waitForFunction(() => document.pointerLockElement, { polling: 100 });
    await page.keyboard.press('KeyR');
    await drive(page, inputsOf('rink', SCRIPTS.rink.strafe));
    await waitForText(page, 'Gold medal!');
    await waitForText(page, 'You won the Propeller hat!');
    await page.reload();
    await waitForText(page, '3 of 12 medals');
  });

  it("races a friend's dropped run, and starts and restarts by touch and by gamepad", async () => {
    await page.setViewport({ width: 740, height: 360, hasTouch: true, isMobile: true });
    await waitForText(page, 'Time trial');
    await dropFile(page, 'ann.coldsnap', recordScript('rink', SCRIPTS.rink.run, 'Ann'));
    await waitForText(page, 'Beat Ann');

    await page.touchscreen.touchStart(120, 260);
    await page.touchscreen.touchMove(120, 180);
    await waitForText(page, '0 of 10 gates');
    await page.touchscreen.touchEnd();
    await (await page.$('.corner .accent')).tap();
    await waitForText(page, 'Beat Ann');

    // A flick must not cost the tap that follows it.
    const restart = await page.$('.corner .accent');
    await restart.evaluate((button) => {
      window.taps = 0;
      button.addEventListener('click', () => window.taps++);
    });
    for (let taps = 1; taps <= 8; taps++) {
      const finger = await page.touchscreen.touchStart(120, 260);
      for (const y of [220, 180, 140]) await finger.move(120, y);
      await finger.end();
      await restart.tap();
      await page.waitForFunction((count) => window.taps === count, { polling: 100 }, taps);
    }
    await waitForText(page, 'Beat Ann');

    const setPad = (forward, pressed) =>
      page.evaluate(
        (tilt, down) => {
          const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === down }));
          navigator.getGamepads = () => [
            { index: 0, id: 'pad', mapping: 'standard', buttons, axes: [0, -tilt, 0, 0] },
          ];
        },
        forward,
        pressed,
      );
    await setPad(1);
    await waitForText(page, '0 of 10 gates');
    await setPad(0, 13);
    await waitForText(page, 'Beat Ann');
    expect(page.errors).toEqual([]);
  });
});
