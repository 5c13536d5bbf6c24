import { defineConfig } from 'vitest/config';

const MINUTE_MS = 60_000;

/** Every test file in one of these folders of `tests` belongs to the suite of the same name. */
const SLOW_SUITES = ['browser', 'package', 'engines', 'maps', 'examples'];
/** The one browser test that `npm test` runs, as a suite of its own. */
const MATCH = 'tests/browser/play.test.ts';

/** These need only Node, but are slow by nature: samples of many runs, fuzzing, and whole commands. */
const LONG = [
  'tests/**/*.long.test.ts',
  'tests/cli/commands/{map,simulate,stress}.test.ts',
  'tests/{level/quake,replay}/bad-files.test.ts',
  'tests/{parsers,server/signalling}.test.ts',
  'tests/lab/{stress,planted-bugs}.test.ts',
  'tests/net/{freeze-tag,link/bad-packets,match/timing,match/actions}.test.ts',
  'tests/sim/{step,bots/arenas,bots/bot,bots/navigation}.test.ts',
  'tests/view/{arena/lighting,camera/walks}.test.ts',
];

/** The suites that need only Node share the cores. */
const NODE_SUITE = {
  // Loading the modules anew for each file would take a third of the time.
  isolate: false,
  maxWorkers: '100%',
  testTimeout: 2 * MINUTE_MS,
  hookTimeout: 2 * MINUTE_MS,
};

/** Vite's module runner reads each import through a getter, which halves the simulation's speed. */
const LOADED_BY_NODE = {
  experimental: { viteModuleRunner: false, nodeLoader: false },
  execArgv: ['--import', 'tsx'],
};

const unitSuite = {
  test: {
    ...NODE_SUITE,
    ...LOADED_BY_NODE,
    name: 'unit',
    include: ['tests/**/*.test.ts', 'examples/**/*.test.ts'],
    exclude: [...['app', ...SLOW_SUITES].map((name) => `tests/${name}/**`), ...LONG, '**/node_modules/**'],
  },
};

const longSuite = {
  test: { ...NODE_SUITE, ...LOADED_BY_NODE, name: 'long', include: LONG, testTimeout: 5 * MINUTE_MS },
};

/** The page's tests reset modules, which takes Vite's module runner. */
const appSuite = { test: { ...NODE_SUITE, name: 'app', include: ['tests/app/**/*.test.ts'] } };

/** Suites that start browsers or other programs run one file at a time, so they never compete. */
function slowSuite(name: string, groupOrder: number, include: string, exclude: string[] = []) {
  return {
    test: {
      name,
      include: [include],
      exclude: [...exclude, '**/node_modules/**'],
      // The maps need no built site, and spend their time in the simulation.
      ...(name === 'maps' ? LOADED_BY_NODE : { globalSetup: ['tests/support/run-folder.ts'] }),
      fileParallelism: false,
      testTimeout: 5 * MINUTE_MS,
      hookTimeout: 5 * MINUTE_MS,
      sequence: { groupOrder },
    },
  };
}

export default defineConfig({
  test: {
    projects: [
      unitSuite,
      longSuite,
      appSuite,
      slowSuite('match', 1, MATCH),
      ...SLOW_SUITES.map((name, index) => slowSuite(name, index + 2, `tests/${name}/**/*.test.ts`, [MATCH])),
    ],
  },
});
