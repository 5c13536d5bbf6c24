import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { ARENA_NAMES } from '../../src/level/arenas/index.ts';
import { buildPage, Host, lacks, launchBrowser, openPage, serveFolder } from '../support/index.ts';

const SMALL = { width: 320, height: 240 };

describe.skipIf(lacks('chromium'))('the view', () => {
  let host, page;

  beforeAll(async () => {
    host = await Host.open();
    const url = await serveFolder(
      host,
      await buildPage(host, fileURLToPath(new URL('view-page', import.meta.url))),
    );
    page = await openPage(await launchBrowser(host), url, { viewport: SMALL });
    await page.waitForFunction('window.view');
  });
  afterAll(() => host.close());
  beforeEach(() => page.evaluate('start(0)'));
  afterEach(() => expect(page.errors).toEqual([]));

  const textOf = (selector) =>
    // biome-ignore lint/performance/useDomNodeTextContent: what is hidden must not count.
    page.$eval(selector, (element) => element.innerText.replace(/\s+/g, ' ').trim());
  const brightness = (pixels) => pixels.reduce((sum, value) => sum + value, 0) / pixels.length;

  test('keeps a result that is only predicted off the screen, and shows it once confirmed', async () => {
    await page.evaluate('window.before = save(); chill(1, 3, 5, 7); run(5, { confirm: false })');
    expect(await page.$$('.hud-pip[data-mode=frozen]')).toHaveLength(4);
    const results = () => Promise.all(['.hud-team0 > .hud-points', '.hud-feed', '.hud-banner'].map(textOf));
    expect(await results()).toEqual(['0', '', expect.not.stringContaining('wins')]);
    await page.evaluate('restore(before); chill(1, 3, 5, 7); run(6)');
    expect(await results()).toEqual([
      '1',
      expect.stringContaining('Pip froze'),
      expect.stringContaining('Coral wins'),
    ]);
    expect(await page.$$('.hud-line')).toHaveLength(4);
    await page.evaluate('run(190)');
    expect(await textOf('.hud-board')).toMatch(/Coral wins!.*Pip/);
  });

  test('shows names as they were typed', async () => {
    await page.evaluate(`frame.names = ['<b>x</b>', 'بطريق🐧']; chill(1); run(1); frame.names = []`);
    expect(await textOf('.hud-feed')).toBe('<b>x</b> froze بطريق🐧');
  });

  test('fills a resized, high-density screen, at the resolution that is set', async () => {
    const until = (size) =>
      page.waitForFunction(`(draw(), [view.canvas.width, view.canvas.height].join() === '${size}')`);
    await page.setViewport({ width: 200, height: 300, deviceScaleFactor: 2 });
    await until('400,600');
    await page.evaluate('view.settings.resolutionScale = 0.5');
    await until('200,300');
    await page.evaluate('view.settings.resolutionScale = 1');
    await page.setViewport(SMALL);
    await until('320,240');
  });

  test('is brightened by gamma', async () => {
    const usual = brightness(await page.evaluate('picture()'));
    const raised = brightness(await page.evaluate('view.settings.gamma = 2; picture()'));
    await page.evaluate('view.settings.gamma = 1');
    expect(raised).toBeGreaterThan(usual + 10);
  });

  test('holds water, flags and the sky still under reduced motion', async () => {
    const secondsInAFrame = (isReduced) =>
      page.evaluate(`{
        view.settings.reducedMotion = ${isReduced};
        const before = sceneryClock();
        draw();
        sceneryClock() - before;
      }`);
    expect(await secondsInAFrame(true)).toBe(0);
    expect(await secondsInAFrame(false)).toBeCloseTo(1 / 60, 5);
  });

  test('sounds each action once the page has been touched, and no sound is silent or deafening', async () => {
    await page.keyboard.press('KeyW');
    for (const [name, peak] of await page.evaluate('loudness()')) {
      expect(peak, name).toBeGreaterThan(0.02);
      expect(peak, name).toBeLessThan(1.5);
    }
    await page.evaluate(`{
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function () { window.hasSounded = true; start.call(this); };
    }`);
    await page.waitForFunction('(run(90), brawl(), window.hasSounded)');
  });

  test('plays a sound in the ear on its side, and uses its voice again for the next', async () => {
    const { heard, voices } = await page.evaluate('listen(-0.85, 0.85)');
    const [fromLeft, fromRight] = heard;
    expect(fromLeft[0]).toBeGreaterThan(4 * fromLeft[1]);
    expect(fromRight[1]).toBeGreaterThan(4 * fromRight[0]);
    expect(voices).toBe(1);
  });

  test('leaks nothing over twenty matches on changing arenas, each within 150 draw calls', async () => {
    const counts = [];
    for (let match = 0; match <= 21; match++) {
      await page.evaluate(`start(${match}).then(() => { brawl(); chill(1, 3, 5, 7); run(2); })`);
      expect(await page.evaluate('view.stats.drawCalls')).toSatisfy((calls) => calls > 5 && calls <= 150);
      await page.evaluate('run(200)');
      counts.push(await page.evaluate('count()'));
    }
    // The same arena, on the second time round.
    expect(counts[21]).toEqual(counts[ARENA_NAMES.length + (21 % ARENA_NAMES.length)]);
  });

  test('draws the same picture after its context was lost', async () => {
    await page.evaluate('run(60); for (let frames = 0; frames < 3; frames++) draw()');
    const [before, whileLost] = await page.evaluate(`{
      const before = picture();
      window.context = view.canvas.getContext('webgl2');
      context.getExtension('WEBGL_lose_context').loseContext();
      view.draw(frame);
      [before, document.querySelector('.view-lost').hidden];
    }`);
    expect(whileLost).toBe(false);
    await page.waitForFunction('!context.isContextLost()');
    const after = await page.evaluate('picture()');
    expect(new Set(before).size).toBeGreaterThan(50);
    expect(brightness(after.map((value, at) => Math.abs(value - before[at])))).toBeLessThan(2);
    expect(await page.$eval('.view-lost', (notice) => notice.hidden)).toBe(true);
  });
});
