import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const MINUTE_MS = 60_000;

/** Suites that start browsers or other programs run one file at a time, so they never compete. */
function slowSuite(name: string, groupOrder: number) {
  return {
    test: {
      name,
      include: [`tests/${name}/**/*.test.ts`],
      globalSetup: ['tests/support/run-folder.ts'],
      fileParallelism: false,
      testTimeout: 5 * MINUTE_MS,
      hookTimeout: 5 * MINUTE_MS,
      sequence: { groupOrder },
    },
  };
}

const SLOW_SUITES = ['browser', 'package', 'engines', 'maps'];

export default defineConfig({
  test: {
    projects: [
      {
        // The example imports the package by name, as its readers will.
        resolve: { alias: { 'coldsnap/net': fileURLToPath(new URL('src/net/index.ts', import.meta.url)) } },
        test: {
          name: 'unit',
          include: ['tests/**/*.test.ts', 'examples/**/*.test.ts'],
          exclude: [...SLOW_SUITES.map((name) => `tests/${name}/**`), '**/node_modules/**'],
          // Loading the modules anew for each file would take a third of the time.
          isolate: false,
          maxWorkers: '100%',
          testTimeout: 2 * MINUTE_MS,
          hookTimeout: 2 * MINUTE_MS,
        },
      },
      ...SLOW_SUITES.map((name, index) => slowSuite(name, index + 1)),
    ],
  },
});
