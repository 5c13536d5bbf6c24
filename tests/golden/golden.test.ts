import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ARENA_NAMES } from '../../src/level/arenas/index.ts';
import { readReplay, verifyReplay } from '../../src/replay/index.ts';
import { EventKind } from '../../src/sim/events.ts';
import { SIMULATION_VERSION } from '../../src/sim/step.ts';
import { goldenPath } from './golden.ts';

const advice = (arena, { lastGoodTick, firstMismatchTick }) => `
The golden replay of ${arena} now plays differently, from between ticks ${lastGoodTick} and ${firstMismatchTick}.
It holds its own arena, rules and bots' commands, so the cause is a change to what step() computes,
and the replays that people have kept would break in the same way.
- If that was an accident, as in a refactoring or an optimisation, undo it.
- If it was meant, raise SIMULATION_VERSION (now ${SIMULATION_VERSION}) in src/sim/step.ts, and keep the old behaviour
  for replays of the old version.
- Only while that version has never been released, "npm run golden" may record these again instead.
See "The simulation version" in docs/determinism.md`;

test.each(ARENA_NAMES)('the golden replay of %s still plays as it was recorded', (arena) => {
  const kinds = new Set();
  const verdict = verifyReplay(readReplay(readFileSync(goldenPath(arena))), {
    onTick({ world: { events } }) {
      for (let at = 0; at < events.count; at++) kinds.add(events.at(at).kind);
    },
  });
  expect(verdict.firstMismatchTick, advice(arena, verdict)).toBeNull();
  expect(verdict).toMatchObject({ ok: true, ticks: 5400, checksumsCompared: 361 });
  // A replay in which nothing happens would guard nothing.
  const missing = ['Jump', 'Slide', 'Beam', 'Burst', 'Tag', 'Freeze', 'Thaw', 'RoundEnd'].filter(
    (kind) => !kinds.has(EventKind[kind]),
  );
  expect(missing).toEqual([]);
});
