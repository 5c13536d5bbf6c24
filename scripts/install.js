// Installs the locked packages of each folder named (by default this one), unless they are there already.
// It is what lets `npm start` and `npm test` work on a fresh clone, so it imports nothing but Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined);

function isInstalled(folder) {
  const locked = readJson(join(folder, 'package-lock.json'))?.packages;
  if (!locked) return false;
  return Object.entries(locked).every(
    ([path, { version, optional }]) =>
      path === '' || optional || readJson(join(folder, path, 'package.json'))?.version === version,
  );
}

function install(folder) {
  console.error('Installing packages. This is needed once.');
  // npm is a batch file on Windows, hence the shell. Its output goes to stderr, to keep `--json` clean.
  const { status } = spawnSync('npm install --no-save --include=dev --ignore-scripts --no-audit --no-fund', {
    cwd: folder,
    shell: true,
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) process.exit(status ?? 1);
}

const [major, minor] = process.versions.node.split('.').map(Number);
// The versions that Vite runs on.
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22)) {
  console.error(`Coldsnap needs Node 20.19+ or 22.12+, and this is ${process.version}.`);
  process.exit(1);
}

const folders = process.argv.length > 2 ? process.argv.slice(2) : ['.'];
for (const folder of folders) if (!isInstalled(folder)) install(folder);
