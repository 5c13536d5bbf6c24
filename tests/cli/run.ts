import { spawnSync } from 'node:child_process';
import { vi } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';

/** Runs the command as a process of its own. */
export function spawnColdsnap(words, input = '') {
  return spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', ...words], {
    input,
    encoding: 'utf8',
  });
}

/** Runs it in this process, which is quicker. Unusable input rejects, as `main` is not there to print it. */
export async function callColdsnap(words) {
  const printed = { stdout: '', stderr: '' };
  for (const stream of Object.keys(printed)) {
    vi.spyOn(process[stream], 'write').mockImplementation((text) => {
      printed[stream] += text;
      return true;
    });
  }
  try {
    await createProgram().parseAsync(words, { from: 'user' });
    return { ...printed, code: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    vi.restoreAllMocks();
  }
}
