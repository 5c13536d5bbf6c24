// The page's menus and forms, worked by their accessible names. players.ts has rooms and matches.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { pressButton, statusOf, waitForHumans, waitForStatus, waitForText } from './players.ts';

export function control(page: Page, name: string, role = 'button') {
  return page.waitForSelector(`::-p-aria([name=${JSON.stringify(name)}][role="${role}"])`);
}

/** Replaces the text in a text box, as pasting would. */
export async function fillIn(page: Page, name: string, text: string) {
  const box = await control(page, name, 'textbox');
  await box.focus();
  await box.evaluate((input) => input.select());
  await page.keyboard.sendCharacter(text);
}

/** Picks one of a row of choices, such as `Team size`. */
export async function pick(page: Page, group: string, option: string) {
  const options = await control(page, group, 'radiogroup');
  await (await options.$(`::-p-aria([name="${option}"][role="radio"])`)).press('Space');
}

/** Picks from a drop-down list, such as `Handicap`. */
export async function chooseOption(page: Page, name: string, text: string) {
  const box = await control(page, name, 'combobox');
  const findValue = (select, wanted) => [...select.options].find((option) => option.text === wanted).value;
  await box.select(await box.evaluate(findValue, text));
}

/** From the title, by typing or pasting. */
export async function enterCode(page: Page, code: string) {
  await fillIn(page, 'Room code', code);
  await pressButton(page, 'Join');
}

export async function startPractice(page: Page) {
  await pressButton(page, 'Practice');
  return waitForHumans(page, 1);
}

/** Opens the match's menu and presses one of its buttons. */
export async function chooseFromMenu(page: Page, name: string) {
  if (!(await page.$('.pause'))) await page.keyboard.press('Escape');
  await pressButton(page, name);
}

/** On one machine a command may arrive before it is due, so a test of rollback asks for a worse link. */
export async function addLag(page: Page, lagMs = 200) {
  await chooseFromMenu(page, 'Diagnostics');
  const lag = await control(page, 'Added lag', 'slider');
  for (let step = 0; step < lagMs / 50; step++) await lag.press('PageUp');
  await pressButton(page, 'Resume');
}

export async function waitTicks(page: Page, ticks: number) {
  const until = (await statusOf(page)).tick + ticks;
  return waitForStatus(page, ({ tick }, wanted) => tick >= wanted, until);
}

/** Where the page's own player is, in map units. */
export async function positionOf(page: Page): Promise<number[]> {
  const { seat, players } = await statusOf(page);
  return players.find((player) => player.seat === seat).position;
}

export function nextFrame(page: Page) {
  return page.evaluate(() => new Promise((drawn) => requestAnimationFrame(drawn)));
}

/** Drops a file on the page. */
export async function dropFile(page: Page, name, bytes) {
  await page.evaluate(
    (fileName, base64) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], fileName),
      );
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    name,
    Buffer.from(bytes).toString('base64'),
  );
}

/** Drops files or folders as the desktop does. Only Chromium can pretend it. */
export async function dropFromDisk(page: Page, ...files: string[]) {
  const session = await page.createCDPSession();
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 100, y: 100, data });
}

/** From the host's lobby: chooses a map in the list, and waits for it to load. */
export async function chooseMap(page: Page, name: string, group?: string) {
  await pressButton(page, 'Quake 3 maps…');
  const within = group ? `[aria-label="${group}"] ` : '';
  await (await page.waitForSelector(`${within}[data-map="${name}"]`)).press('Enter');
  await waitForText(page, `Loaded ${name}`);
}

/** Saves a picture of the page, if `COLDSNAP_SCREENSHOTS` names a folder for them. */
export async function keepScreenshot(page: Page, name: string) {
  const folder = process.env.COLDSNAP_SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`) });
}
