import { randomUUID } from 'node:crypto';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer, { type Browser, type LaunchOptions, type Page, type Viewport } from 'puppeteer-core';
import type { Host } from './host.ts';
import { findProgram } from './requirements.ts';

/** Software rendering pays for every pixel. */
const SMALL_WINDOW = { width: 480, height: 320 };
const WAIT_MS = 60_000;

/** Names that hide an address do not resolve across a router, and a test's networks have no STUN server. */
export const SHOW_ADDRESSES = '--disable-features=WebRtcHideLocalIpsWithMdns';

/** Puppeteer's defaults keep hidden tabs running at full speed, which no player's browser does. */
const KEEP_HIDDEN_TABS_AWAKE = [
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
];
/** Mesa draws several times faster than Chromium's own software renderer. */
const MESA = ['--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'];
/** Otherwise each new window renders its address bar's popups, which costs more than the game's page. */
const NO_TOOLBAR_PAGES =
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton';
/** WebRTC uses loopback only when told to, and only for a page that may use the microphone. */
const WEBRTC_ON_LOOPBACK = [
  '--allow-loopback-in-peer-connection',
  '--use-fake-ui-for-media-stream',
  '--use-fake-device-for-media-stream',
];

function chromiumOptions(host: Host, args: string[]): LaunchOptions {
  return {
    pipe: true,
    ignoreDefaultArgs: KEEP_HIDDEN_TABS_AWAKE,
    args: [
      '--disable-quic',
      '--disable-component-update',
      '--no-proxy-server',
      NO_TOOLBAR_PAGES,
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...(process.platform === 'linux' ? MESA : []),
      ...(host.isolated ? [] : WEBRTC_ON_LOOPBACK),
      ...args,
    ],
  };
}

/** On Linux, Firefox has WebGL only with an X display. */
async function firefoxOptions(host: Host, args: string[]): Promise<LaunchOptions> {
  const env = { ...process.env };
  if (host.isolated && findProgram('Xvfb')) {
    const display = await host.start('Xvfb', ['-displayfd', '1', '-nolisten', 'unix'], /^(\d+)\n/m);
    env.DISPLAY = `:${display.match[1]}`;
  }
  return {
    browser: 'firefox',
    debuggingPort: await host.forward(),
    extraPrefsFirefox: { 'webgl.force-enabled': true, 'network.proxy.type': 0 },
    env,
    args,
  };
}

/** Puppeteer starts one file, so the command that enters the host's namespace goes into a script. */
function launcher(host: Host, name: string, folder: string): string | undefined {
  if (!host.isolated) return findProgram(name);
  const path = join(folder, 'launch');
  const words = host.command(name).map((word) => `'${word}'`);
  writeFileSync(path, `#!/bin/sh\nTMPDIR='${folder}' exec ${words.join(' ')} "$@"\n`, { mode: 0o755 });
  return path;
}

/** Starts a headless browser on the host. It is closed with the host. */
export async function launchBrowser(
  host: Host,
  name: 'chromium' | 'firefox' = 'chromium',
  args: string[] = [],
) {
  const folder = mkdtempSync(join(host.folder, 'b'));
  const browser = await puppeteer.launch({
    ...(name === 'firefox' ? await firefoxOptions(host, args) : chromiumOptions(host, args)),
    executablePath: launcher(host, name, folder),
    userDataDir: join(folder, 'profile'),
    defaultViewport: SMALL_WINDOW,
    timeout: WAIT_MS,
    handleSIGTERM: !host.isolated,
  });
  host.onClose(() => killBrowser(browser));
  return browser;
}

/** Ends a browser as a crash would: its pages say no goodbye. */
export async function killBrowser(browser: Browser): Promise<void> {
  const child = browser.process();
  if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
  const exited = new Promise((resolve) => child.once('exit', resolve));
  // Puppeteer gives the browser a process group of its own, which a negative id addresses.
  process.kill(process.platform === 'win32' ? child.pid : -child.pid, 'SIGKILL');
  await exited;
}

/** Stops a browser dead with its sockets open, as a phone or a sleeping laptop does. Returns what wakes it. */
export function suspendBrowser(browser: Browser): () => void {
  const group = -(browser.process()?.pid as number);
  process.kill(group, 'SIGSTOP');
  return () => void process.kill(group, 'SIGCONT');
}

type TestPage = Page & { errors: string[] };

export interface PageOptions {
  viewport?: Viewport;
  /** Open as a tab in this page's window, which hides this page. By default a page gets its own window. */
  over?: Page;
  /** Runs before the page loads, for `evaluateOnNewDocument` and the like. */
  prepare?: (page: Page) => unknown;
}

/** Puppeteer cannot choose a new tab's window, but a page opens tabs in its own. */
async function tabOver(page: Page): Promise<Page> {
  const url = `about:blank#${randomUUID()}`;
  await page.evaluate((blank) => void window.open(blank, '_blank', 'noopener'), url);
  return (await page.browser().waitForTarget((target) => target.url() === url)).asPage();
}

/** Opens a page, whose uncaught exceptions and console errors collect in `page.errors`. */
export async function openPage(browser: Browser, url: string, options: PageOptions = {}): Promise<TestPage> {
  const errors: string[] = [];
  const page = Object.assign(
    await (options.over ? tabOver(options.over) : browser.newPage({ type: 'window' })),
    { errors },
  );
  page.setDefaultTimeout(WAIT_MS);
  page.on('pageerror', (error) => errors.push(String((error as Error).stack ?? error)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  // tsx wraps named functions in a helper, which functions passed to `evaluate` then look for in the page.
  await page.evaluateOnNewDocument('globalThis.__name = (value) => value');
  if (options.viewport) await page.setViewport(options.viewport);
  await options.prepare?.(page);
  await page.goto(url);
  return page;
}

/** Really hides a page, behind a blank tab. `page.bringToFront()` shows it again. */
export async function hidePage(page: Page): Promise<void> {
  await tabOver(page);
  await page.waitForFunction(() => document.hidden, { polling: 100 });
}
