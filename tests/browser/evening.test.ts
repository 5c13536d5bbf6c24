import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { goldenPath } from '../golden/golden.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { control } from '../support/page.ts';
import { openUndrawnGame, pressButton, waitForText } from '../support/players.ts';
import { downloadedFile } from '../support/replays.ts';

/** Runs in a page that shows a video file: plays it to its end. */
async function playThrough() {
  const video = document.querySelector('video');
  Object.assign(video, { muted: true, playbackRate: 16 });
  await new Promise((resolve, reject) => {
    Object.assign(video, { onended: resolve, onerror: reject });
    video.play().catch(reject);
  });
  const frames = video.getVideoPlaybackQuality().totalVideoFrames;
  return { seconds: video.duration, width: video.videoWidth, frames };
}

describe.skipIf(lacks('chromium'))('around the matches', () => {
  let host, game, browser;

  beforeAll(async () => {
    host = await Host.open();
    [game, browser] = await Promise.all([serveGame(host), launchBrowser(host)]);
  });
  afterAll(() => host?.close());

  it('the lesson is offered to a newcomer, takes the keys, and can be skipped', async () => {
    const page = await openUndrawnGame(browser, game.url);
    await waitForText(page, 'New here?');
    await pressButton(page, 'Learn to play');
    await waitForText(page, 'Look around');
    await page.keyboard.down('ArrowLeft');
    await waitForText(page, 'There they are');
    await page.keyboard.up('ArrowLeft');
    await waitForText(page, 'Thaw your teammate');
    await page.keyboard.press('Escape');
    await waitForText(page, 'Paused');
    await pressButton(page, 'Skip lesson');
    await control(page, 'Practice');
    expect(page.errors).toEqual([]);
    await page.close();
  });

  it('a saved video plays, and lasts 10 s; a cancelled one is not saved', async () => {
    const page = await openUndrawnGame(browser, game.url);
    await pressButton(page, 'Replays');
    await (await page.waitForSelector('.replay-list [type="file"]')).uploadFile(goldenPath('rink'));
    const file = await downloadedFile(host, browser, '^coldsnap-rink-.*\\.webm$', async () => {
      for (const name of ['Save video', 'Cancel', 'Save video']) await pressButton(page, name);
    });
    await control(page, 'Play');
    expect(page.errors).toEqual([]);
    await page.goto(pathToFileURL(file).href);
    const { seconds, width, frames } = await page.evaluate(playThrough);
    expect(seconds).toBeCloseTo(10, 0);
    expect(width).toBe(page.viewport().width);
    expect(frames).toBeGreaterThan(5);
  });
});
