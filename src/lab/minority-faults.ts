// The faults of the liveness mode. A seeded majority keeps its links to each other. Each of the rest has one fault
// after another, and its last is never mended.

import type { AnySimulation } from '../net/game.ts';
import type { Faults } from './faults.ts';
import type { Lab } from './lab.ts';
import type { Page } from './page.ts';
import type { Random } from './random.ts';

const MAX_FAULT_MS = 12_000;
const MAX_CALM_MS = 8000;
const FOR_GOOD_MS = 1e9;

/** Returns the healthy core. In three runs of four the host is not in it. */
export function injectMinorityFaults<S extends AnySimulation>(
  lab: Lab<S>,
  faults: Faults<S>,
  durationMs: number,
): Page<S>[] {
  const { random } = faults;
  const lastingFromMs = lab.clock.nowMs + 0.7 * durationMs;
  const [host, ...core] = lab.living;
  const faulty = random.chance(75) && core.length > 1 ? [host] : [];
  if (faulty.length === 0) core.push(host);
  while (faulty.length + 1 < core.length - 1) {
    const [guest] = core.splice(random.integer(0, core.length - (core.includes(host) ? 2 : 1)), 1);
    faulty.push(guest);
  }

  const next = (machine: number) => {
    const gapMs = faults.script.play(() => {
      const isLast = lab.clock.nowMs > lastingFromMs;
      const faultMs = isLast ? FOR_GOOD_MS : drawDurationMs(random);
      const page = lab.living.findLast((each) => each.machine === machine);
      if (page?.isRunning) trouble(lab, faults, page, faultMs);
      return faultMs + random.between(100, MAX_CALM_MS);
    });
    lab.clock.after(gapMs, () => next(machine));
  };
  for (const { machine } of faulty) lab.clock.after(random.between(0, MAX_CALM_MS), () => next(machine));
  return core;
}

/** Half of them end near the deadline for a command, where the rollbacks are deepest. */
function drawDurationMs(random: Random): number {
  return random.between(200, random.chance(50) ? 2000 : MAX_FAULT_MS);
}

function trouble<S extends AnySimulation>(
  lab: Lab<S>,
  faults: Faults<S>,
  page: Page<S>,
  durationMs: number,
): void {
  const { random, machines } = faults;
  const other = random.pick(machines.slice(0, lab.living.length)) as { machine: number };
  const kinds: [string, () => void][] = [
    ['goes dark', () => lab.cut([page], machines, durationMs)],
    ['goes deaf', () => lab.cut(machines, [page], durationMs, false)],
    ['goes mute', () => lab.cut([page], machines, durationMs, false)],
    ['has its packets held up', () => lab.network.access(page.machine).darken(durationMs)],
    [`loses its link to peer ${other.machine}`, () => lab.cut([page], [other], durationMs)],
    ['is paused', () => page.pause(durationMs)],
    [
      'crashes',
      () => {
        page.transport.kill();
        lab.clock.after(durationMs, () => lab.reopen(page));
      },
    ],
  ];
  const [what, begin] = random.pick(kinds) as (typeof kinds)[number];
  const isForGood = durationMs === FOR_GOOD_MS;
  faults.note(`${page.name} ${what}${isForGood ? ' for good' : ''}`, isForGood ? 0 : durationMs);
  begin();
}
