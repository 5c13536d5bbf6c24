// Runs the workload in each JavaScript engine. Every runner returns one result for each job.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'vite';
import { ARENA_NAMES } from '../../src/level/arenas/index.ts';
import { goldenPath } from '../golden/golden.ts';
import { findProgram, type Host, killBrowser, launchBrowser, openPage } from '../support/index.ts';
import type { Job } from './workload.ts';

/** Five minutes. A longer run is more matches, each with its own seed. */
const LONGEST_MATCH_TICKS = 18_000;

/** The golden replays, then bot matches of at least this many ticks in all, shared among the arenas. */
export function jobsFor(botTicks: number): Job[] {
  const rounds = Math.ceil(botTicks / ARENA_NAMES.length / LONGEST_MATCH_TICKS);
  const ticks = Math.ceil(botTicks / ARENA_NAMES.length / rounds);
  return [
    ...ARENA_NAMES.map((arena) => ({ replay: readFileSync(goldenPath(arena), 'latin1') })),
    ...ARENA_NAMES.flatMap((arena) => Array.from({ length: rounds }, (_, seed) => ({ arena, seed, ticks }))),
    { libraryTicks: 3000 },
  ];
}

/** A script that defines `workload`. */
export async function bundleWorkload(entry = new URL('workload.ts', import.meta.url)): Promise<string> {
  const lib = { entry: fileURLToPath(entry), name: 'workload', formats: ['iife'] };
  // A package's build for browsers may take `TextDecoder` for granted, and `jsc` has none.
  const resolve = { mainFields: ['module', 'main'] };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    resolve,
    build: { lib, write: false },
  });
  return output[0].code;
}

function inShell(program: string, flags: string[], print: string) {
  return async (host: Host, script: string, jobs: Job[]) => {
    const path = join(mkdtempSync(join(host.folder, 'engine-')), 'workload.cjs');
    writeFileSync(path, `${script}\nfor (const job of ${JSON.stringify(jobs)}) ${print}(workload.run(job));`);
    const { stdout } = await promisify(execFile)(findProgram(program) ?? program, [...flags, path]);
    return stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  };
}

function inBrowser(name: 'chromium' | 'firefox') {
  return async (host: Host, script: string, jobs: Job[]) => {
    const browser = await launchBrowser(host, name);
    const page = await openPage(browser, 'about:blank');
    await page.addScriptTag({ content: script });
    const results = [];
    for (const job of jobs) results.push(JSON.parse(await page.evaluate((each) => workload.run(each), job)));
    await killBrowser(browser);
    return results;
  };
}

export const inNode = inShell(process.execPath, [], 'console.log');

/** Debian's arm64 build, in the folder that `.ci/fetch-arm` unpacked it into. */
const armJsc = findProgram('arm_jsc') ?? '';
export const onArm = {
  needs: ['qemu-aarch64', 'arm_jsc'],
  run: inShell('qemu-aarch64', ['-L', join(armJsc, '../../..'), armJsc], 'print'),
};

export const OTHER_ENGINES = [
  {
    name: 'V8 without its compilers (node --jitless)',
    needs: [],
    run: inShell(process.execPath, ['--jitless'], 'console.log'),
  },
  { name: 'V8 in Chromium', needs: ['chromium'], run: inBrowser('chromium') },
  { name: 'SpiderMonkey in Firefox', needs: ['firefox'], run: inBrowser('firefox') },
  { name: 'JavaScriptCore (jsc)', needs: ['jsc'], run: inShell('jsc', [], 'print') },
];
