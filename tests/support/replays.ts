import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'puppeteer-core';
import { expect, vi } from 'vitest';
import type { Host } from './host.ts';
import { REPOSITORY } from './site.ts';

/** Does something that downloads one file, whose name matches `pattern`, and returns the file's path. */
export async function downloadedFile(host: Host, browser: Browser, pattern: string, action) {
  const folder = mkdtempSync(join(host.folder, 'downloads-'));
  const session = await browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
  await action();
  await vi.waitFor(() => expect(readdirSync(folder)).toEqual([expect.stringMatching(pattern)]), 60_000);
  await session.detach();
  return join(folder, readdirSync(folder)[0]);
}

export function downloadedReplay(host: Host, browser: Browser, level: string, action) {
  return downloadedFile(host, browser, `^${level}-.*\\.coldsnap$`, action);
}

export function coldsnapReplay(...words): Promise<{ code: number; json; stderr: string }> {
  const line = ['--import', 'tsx', 'src/cli/main.ts', 'replay', ...words, '--json'];
  return new Promise((resolve) => {
    execFile(process.execPath, line, { cwd: REPOSITORY }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, json: JSON.parse(stdout || 'null'), stderr }),
    );
  });
}
