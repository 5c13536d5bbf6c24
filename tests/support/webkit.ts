// WebKitGTK's own browser, through WebDriver. It is Safari's engine, built with no WebRTC.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Host } from './host.ts';
import { findProgram } from './requirements.ts';

export const WEBKIT_NEEDS = ['WebKitWebDriver', 'MiniBrowser', 'Xvfb', 'namespaces'];
const WAIT_MS = 90_000;

async function until(attempt) {
  for (const deadline = Date.now() + WAIT_MS; ; await sleep(150)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A window, with as much of Puppeteer's `Page` as `players.ts` needs to read one. */
export async function openInWebKit(host: Host, url: string) {
  const display = await host.start('Xvfb', ['-displayfd', '1', '-nolisten', 'unix'], /^(\d+)\n/m);
  const port = await host.forward();
  const env = {
    PATH: process.env.PATH,
    HOME: host.folder,
    DISPLAY: `:${display.match[1]}`,
    NO_AT_BRIDGE: '1',
  };
  const driver = `echo started; exec '${findProgram('WebKitWebDriver')}' --port=${port}`;
  const { pid } = await host.start('sh', ['-c', driver], /started/, { env, detached: true });
  // The browser and its helpers are in the driver's process group.
  host.onClose(() => process.kill(-pid, 'SIGKILL'));

  async function call(path, body?) {
    const response = await fetch(
      `http://127.0.0.1:${port}/${path}`,
      body && { method: 'POST', body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error} ${value.message}`);
    return value;
  }
  await until(() => call('status'));
  const options = { binary: findProgram('MiniBrowser'), args: ['--automation'] };
  const { sessionId } = await call('session', {
    capabilities: { alwaysMatch: { 'webkitgtk:browserOptions': options } },
  });
  const send = (path, body?) => call(`session/${sessionId}/${path}`, body);
  const evaluate = (script, ...args) =>
    send('execute/sync', {
      script: `const __name = (value) => value; return (${script})(...arguments)`,
      args,
    });
  const waitForFunction = (expression) =>
    until(async () => {
      if (!(await evaluate(`() => Boolean(${expression})`))) throw new Error(`Never true: ${expression}`);
    });
  const goto = async (address) => {
    await send('url', { url: address });
    await evaluate(() => {
      window.errors = [];
      addEventListener('error', ({ message }) => errors.push(message));
      addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
      console.error = (...words) => errors.push(words.join(' '));
      // As `drawRarely` does in the other browsers.
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (draw) => setTimeout(() => request(draw), 300);
    });
  };
  await send('window/rect', { width: 520, height: 400 });
  await goto(url);

  return {
    goto,
    evaluate,
    waitForFunction,
    errors: () => evaluate(() => window.errors),
    async press(name) {
      const button = `[...document.querySelectorAll('button')].find((each) => (each.getAttribute('aria-label') ?? each.textContent) === ${JSON.stringify(name)})`;
      await waitForFunction(button);
      await evaluate(`() => ${button}.click()`);
    },
    key: (type: 'keyDown' | 'keyUp', value) =>
      send('actions', { actions: [{ type: 'key', id: 'keyboard', actions: [{ type, value }] }] }),
    async keepScreenshot(name) {
      const folder = process.env.COLDSNAP_SCREENSHOTS;
      if (folder) writeFileSync(join(folder, `${name}.png`), await send('screenshot'), 'base64');
    },
  };
}
