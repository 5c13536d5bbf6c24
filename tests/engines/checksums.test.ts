import { afterAll, beforeAll, expect, test } from 'vitest';
import { ARENA_NAMES } from '../../src/level/arenas/index.ts';
import { Host, lacks } from '../support/index.ts';
import { bundleWorkload, inNode, jobsFor, OTHER_ENGINES, onArm } from './engines.ts';

/** A minute on each arena. */
const USUAL_BOT_TICKS = 3600 * ARENA_NAMES.length;
const setting = process.env.COLDSNAP_ENGINE_TICKS;
if (setting && !/^[1-9]\d{0,7}$/.test(setting))
  throw new Error('COLDSNAP_ENGINE_TICKS must be a whole number below 100000000');
const botTicks = Number(setting || USUAL_BOT_TICKS);
/** Zero is no limit. On a busy machine `--jitless` can need more than the suite's five minutes. */
const timeoutMs = setting ? 0 : 20 * 60_000;

const jobs = jobsFor(botTicks);
let host;
let script;
let expected;

beforeAll(async () => {
  host = await Host.open();
  script = await bundleWorkload();
  expected = await inNode(host, script, jobs);
}, timeoutMs);
afterAll(() => host?.close());

test('V8 in Node verifies every replay, and plays matches that differ from each other', () => {
  const [replays, matches] = [expected.slice(0, ARENA_NAMES.length), expected.slice(ARENA_NAMES.length)];
  expect(replays.map(({ verdict }) => verdict.ok)).toEqual(ARENA_NAMES.map(() => true));
  expect(matches.reduce((sum, { ticks }) => sum + ticks, 0)).toBeGreaterThanOrEqual(botTicks);
  expect(new Set(expected.map(({ running }) => running)).size).toBe(jobs.length);
});

// Side by side, since `--jitless` alone takes longer than all the rest: most of it to build the bots' navigation.
for (const { name, needs, run } of OTHER_ENGINES) {
  test.concurrent.skipIf(lacks(...needs))(
    `${name} has the same checksum on every tick`,
    async () => expect(await run(host, script, jobs)).toEqual(expected),
    timeoutMs,
  );
}

// An emulator is slow, so unless more is asked for, the bots play only the smallest arena.
test.concurrent.skipIf(lacks(...onArm.needs))(
  'JavaScriptCore on ARM has the same checksum on every tick',
  async () => {
    const isRun = (_, at) => setting || (jobs[at].arena ?? 'rink') === 'rink';
    expect(await onArm.run(host, script, jobs.filter(isRun))).toEqual(expected.filter(isRun));
  },
  timeoutMs,
);
