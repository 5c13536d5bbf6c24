import { createServer } from 'node:http';
import express from 'express';
import { buildPage, type Host, launchBrowser, openPage } from '../tests/support/index.ts';

/** These make the page's clock tick every 5 microseconds instead of every 100. */
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Builds the page in a folder, and opens it in Chromium with a fine clock. */
export async function openTimedPage(host: Host, root: string) {
  const files = express.static(await buildPage(host, root), {
    setHeaders: (response) => response.set(ISOLATION),
  });
  const port = await host.listen(createServer(express().use(files)));
  const browser = await launchBrowser(host);
  const page = await openPage(browser, `http://localhost:${port}/`);
  return { browser, page, engine: (await browser.version()).replace('Chrome/', 'Chromium ') };
}
