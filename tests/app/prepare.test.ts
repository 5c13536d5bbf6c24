import { beforeEach, expect, it, vi } from 'vitest';
import { prepareBots, prepareBotsAhead } from '../../src/app/play/prepare.ts';
import { loadArena } from '../../src/level/arenas/index.ts';
import { keptNavigation, navigationFor, navigationKey } from '../../src/sim/bots/navigation/navigation.ts';
import { compileLevel } from '../../src/sim/collision/compile.ts';
import { createRules } from '../../src/sim/rules.ts';

const RULES = createRules({});
const always = () => true;
const newLevel = () => compileLevel(loadArena('rink').physics.data);

// The real Worker's script runs in this thread, and its messages are cloned as a browser would.
const scope = { location: 'http://localhost/' };
let orders = [];
let worker;
vi.stubGlobal('self', scope);
vi.stubGlobal('reportError', () => worker.onerror());
await import('../../src/app/play/navigation.worker.ts');
vi.stubGlobal(
  'Worker',
  class {
    constructor() {
      worker = this;
      scope.postMessage = (data) => setTimeout(() => this.onmessage?.({ data: structuredClone(data) }));
    }
    postMessage(order) {
      if (order.work) orders.push(order);
      setTimeout(() => scope.onmessage({ data: structuredClone(order) }));
    }
    terminate() {
      this.onmessage = undefined;
    }
  },
);
beforeEach(() => {
  orders = [];
});

it('gets from the Worker the very navigation that the page would build, once for all who ask', async () => {
  const level = newLevel();
  prepareBotsAhead(level);
  await Promise.all([prepareBots(level, RULES, always), prepareBots(level, RULES, always)]);
  await prepareBots(level, createRules({ teamSize: 2 }), always);
  expect(orders).toHaveLength(1);
  const [sent, built] = [keptNavigation(level), navigationFor(newLevel(), RULES)];
  const answers = ({ graph, routes }) =>
    Array.from({ length: graph.size }, (_, node) => [graph.endLink(node), routes.nextLink(node, 7)]);
  expect(answers(sent)).toEqual(answers(built));
});

it('serves the newest request first, and then goes back to the one before', async () => {
  const [first, second] = [newLevel(), newLevel()];
  const done = [];
  await Promise.all(
    [first, second].map((level, at) => prepareBots(level, RULES, always).then(() => done.push(at))),
  );
  expect(done).toEqual([1, 0]);
  expect(keptNavigation(first)).toBeDefined();
});

it('never lets a guess at the rules replace the navigation of a match', async () => {
  const level = newLevel();
  const rules = createRules({ gravity: 400 });
  prepareBotsAhead(level);
  await prepareBots(level, rules, always);
  expect(orders).toHaveLength(2);
  expect(keptNavigation(level).key).toBe(navigationKey(rules));
});

it('says so when the Worker fails, and starts another for the next request', async () => {
  const level = newLevel();
  await expect(prepareBots({ ...level, tree: null }, RULES, always)).rejects.toThrow(
    'could not be worked out',
  );
  await prepareBots(level, RULES, always);
  expect(keptNavigation(level)).toBeDefined();
});
