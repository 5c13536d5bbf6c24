import { definePart } from '../part.ts';
import { describeSimulation, headlinesOf } from '../sim/describe.ts';
import { simulateInNode } from '../sim/engines.ts';

export default definePart({
  title: 'The simulation in Node',
  measure: ({ quick }) => simulateInNode(quick),
  keys: (node) => ({ ...headlinesOf(node), node }),
  describe: (figures) => [
    `The workload is a minute of 4 against 4 with no pauses and quick thaws: two seats of recorded commands, and six
    bots, which also think in resimulated ticks. After two passes to warm up, the median of five is reported. A rollback
    is one restore, then that many ticks, each with its save. The budgets are 500 µs for 8 ticks, 4,000 µs for 60, 8 kB
    of state and 16 bytes of garbage a tick. A move should be 14 times faster than Rapier's, and a tick cost at most one
    of Rapier's moves.`,
    `Rapier 0.21's deterministic character controller gets the same positions, velocities, brushes and box. That is
    unequal both ways: our move also does acceleration, curves, other bodies, water and triggers, and Rapier pays for
    calls into WebAssembly. \`islandctf\` has ten times the brushes of the other maps.`,
    ...describeSimulation(figures),
  ],
});
