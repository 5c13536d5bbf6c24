import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Other names and usual places of the programs that tests start. */
const ALIASES = {
  chromium: [
    'chromium-browser',
    'google-chrome',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
  ],
  MiniBrowser: ['x86_64', 'aarch64'].flatMap((machine) =>
    ['4.1', '4.0'].map((api) => `/usr/lib/${machine}-linux-gnu/webkit2gtk-${api}/MiniBrowser`),
  ),
  firefox: [
    'firefox-esr',
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
  ],
};

/** Finds a program by its setting, such as `COLDSNAP_CHROMIUM`, or else on PATH or in its usual place. */
export function findProgram(name: string): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', '/sbin'];
  const suffix = process.platform === 'win32' ? '.exe' : '';
  const setting = process.env[`COLDSNAP_${name.toUpperCase()}`];
  return (setting ? [setting] : [name, ...(ALIASES[name] ?? [])])
    .flatMap((each) => (/[/\\]/.test(each) ? each : folders.map((folder) => join(folder, each + suffix))))
    .find((path) => existsSync(path));
}

let namespacesWork: boolean | undefined;

export function hasNamespaces(): boolean {
  namespacesWork ??=
    process.getuid?.() === 0 &&
    ['ip', 'nsenter', 'setpriv'].every(findProgram) &&
    spawnSync('unshare', ['--net', 'true']).status === 0;
  return namespacesWork;
}

/**
 * For `describe.skipIf(lacks('chromium'))`. A need is a program's name, or `namespaces` for Linux as root.
 * Says loudly what is missing, and in CI throws instead.
 */
export function lacks(...needs: string[]): boolean {
  const missing = needs.filter((need) => !(need === 'namespaces' ? hasNamespaces() : findProgram(need)));
  if (missing.length === 0) return false;
  const message = `this machine lacks ${missing.join(', ').replace('namespaces', 'network namespaces (Linux, as root)')}`;
  if (process.env.CI) throw new Error(`CI may not skip tests, but ${message}`);
  process.stderr.write(`\n*** TESTS SKIPPED: ${message} ***\n\n`);
  return true;
}
