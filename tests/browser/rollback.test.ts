import { afterAll, describe, expect, it } from 'vitest';
import { Host, lacks, launchBrowser, openPage, serveGame } from '../support/index.ts';
import { control, keepScreenshot, startPractice } from '../support/page.ts';
import { pressButton, waitForText } from '../support/players.ts';

describe.skipIf(lacks('chromium'))('See the rollback', () => {
  let host;
  afterAll(() => host?.close());

  it('is fetched on demand, walks through its steps, and leaves a page that plays', async () => {
    host = await Host.open();
    const [game, browser] = await Promise.all([serveGame(host), launchBrowser(host)]);
    const page = await openPage(browser, game.url, { viewport: { width: 720, height: 480 } });
    const isFetched = () =>
      page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => /rollback/.test(name)));
    await control(page, 'See the rollback');
    expect(await isFetched()).toBe(false);
    await pressButton(page, 'See the rollback');
    await waitForText(page, 'follows Pip');
    expect(await isFetched()).toBe(true);
    for (const caption of ['Pip has turned round', 'Your game went back', 'never stopped']) {
      await pressButton(page, 'Next');
      await waitForText(page, caption);
      await keepScreenshot(page, `rollback ${caption}`);
    }
    await pressButton(page, 'Next');
    await page.keyboard.press('KeyW');
    await waitForText(page, 'Beams that hit: 1 of 1');
    await (await control(page, 'Wait for input', 'checkbox')).click();
    await waitForText(page, 'Shown 200 ms late');

    await page.keyboard.press('Escape');
    await startPractice(page);
    expect(await page.$$('.view-canvas')).toHaveLength(1);
    await page.keyboard.press('F3');
    await waitForText(page, 'Nobody else is here');
    expect(await page.$$('.diagnostics [type=range]')).toHaveLength(0);
    expect(page.errors).toEqual([]);
  });
});
