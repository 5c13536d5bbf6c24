// Two people in browsers of their own, in a match of one a side on Station.
import { onTestFinished } from 'vitest';
import { createRules } from '../../src/sim/rules.ts';
import { Host, launchBrowser, serveGame } from '../support/index.ts';
import { enterCode, pick } from '../support/page.ts';
import { createRoom, type openGame, startMatch, waitForStatus, waitForText } from '../support/players.ts';

const { warmupTicks, countdownTicks } = createRules();

/** `typed` is how the guest spells the room's code. Everything is closed when the test ends. */
export async function startOneOnOne(open: typeof openGame, typed = (code: string) => code) {
  const host = await Host.open();
  onTestFinished(() => host.close());
  const game = await serveGame(host);
  const browsers = await Promise.all([launchBrowser(host), launchBrowser(host)]);
  const [hunter, prey] = await Promise.all(browsers.map((browser) => open(browser, game.url)));
  await enterCode(prey, typed(await createRoom(hunter)));
  await waitForText(hunter, 'direct');
  await pick(hunter, 'Team size', '1');
  await startMatch([hunter, prey]);
  return { host, hunter, prey };
}

/** Locks the mouse and waits for the first round. Gives the mouse's place, and the tick. */
export async function takeAim(page) {
  const cursor = { x: 440, y: 160 };
  await page.mouse.click(cursor.x, cursor.y);
  await page.waitForFunction(() => document.pointerLockElement, { polling: 100 });
  await page.mouse.move(cursor.x, ++cursor.y);
  const { tick } = await waitForStatus(page, ({ tick }, start) => tick > start, warmupTicks + countdownTicks);
  return { cursor, tick };
}
