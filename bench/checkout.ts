// A checkout is reached only through its command and its package's exports, so that any release will do.

import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const REPORT_USAGE = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())))`;

export class Checkout {
  readonly folder: string;
  readonly name: 'here' | 'beside';
  private readonly manifest;
  private readonly builtAfterMs: number;

  /** It is built when that is first needed, unless it has been since `builtAfterMs`. */
  constructor(name: Checkout['name'], folder: string, builtAfterMs = 0) {
    this.name = name;
    this.folder = folder;
    this.builtAfterMs = builtAfterMs;
    this.manifest = JSON.parse(readFileSync(join(this.folder, 'package.json'), 'utf8'));
  }

  label(row: string): string {
    return this.name === 'here' ? row : `${row}, in ${this.manifest.version}`;
  }

  /** The built file of `coldsnap/NAME`. */
  entry(name: string): string {
    return this.built(this.manifest.exports[`./${name}`].default);
  }

  get command(): string {
    return this.built(this.manifest.bin.coldsnap);
  }

  /** Runs `coldsnap`, which must succeed, and gives its output and what it used. */
  run(...args: (string | number)[]) {
    const { status, stdout, stderr, output } = spawnSync(
      process.execPath,
      ['--import', REPORT_USAGE, this.command, ...args.map(String)],
      { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe', 'pipe'], maxBuffer: Infinity },
    );
    if (status !== 0) throw new Error(`coldsnap ${args.join(' ')} failed:\n${stdout}${stderr}`);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3] as string);
    return { stdout, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
  }

  /** What a command line prints with `--json`. */
  report(line: string) {
    return JSON.parse(this.run(...line.split(' '), '--json').stdout);
  }

  private built(path: string): string {
    const file = join(this.folder, path);
    if ((statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? -1) < this.builtAfterMs)
      execFileSync(process.execPath, ['scripts/build.js'], { cwd: this.folder, stdio: 'pipe' });
    return file;
  }
}
