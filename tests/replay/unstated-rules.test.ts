import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readReplay } from '../../src/api/replay.ts';
import { UNSTATED_RULES } from '../../src/replay/freeze-tag/unstated-rules.ts';
import { RULE_LIMITS } from '../../src/sim/rules.ts';
import { goldenPath } from '../golden/golden.ts';
import { HEADER, logOf } from './matches.ts';

const headerOf = (more) => readReplay(logOf({ ...HEADER, ...more })).header;

test('a log that states nothing has the first simulation version, and its defaults', () => {
  const { rules } = readReplay(readFileSync(goldenPath('station', 1))).header;
  // These three are all that the golden replay changed.
  const firstDefaults = { ...rules, teamSize: 3, warmupTicks: 360, roundTicks: 10_800 };
  const header = headerOf({});
  expect(header.simulation).toBe(1);
  expect(header.rules).toEqual(firstDefaults);
});

test('a new default does not reach a log that leaves the rule out, or gives null for it', ({
  onTestFinished,
}) => {
  const [usual] = RULE_LIMITS.runSpeed;
  RULE_LIMITS.runSpeed[0] = usual + 1;
  onTestFinished(() => {
    RULE_LIMITS.runSpeed[0] = usual;
  });
  expect(headerOf({}).rules.runSpeed).toBe(UNSTATED_RULES.runSpeed);
  expect(headerOf({ rules: { runSpeed: null } }).rules.runSpeed).toBe(UNSTATED_RULES.runSpeed);
  expect(headerOf({ rules: { runSpeed: 99 } }).rules.runSpeed).toBe(99);
});
