import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { Button } from '../../../src/sim/command.ts';
import { EventKind, Events } from '../../../src/sim/events.ts';
import { NONE } from '../../../src/sim/seats.ts';
import { CueQueue } from '../../../src/view/timeline/cue-queue.ts';
import { REST, stage } from '../../sim/stage.ts';

const { Beam, Hurt, Jump, Freeze, RoundEnd } = EventKind;

let queue;
beforeEach(() => {
  queue = new CueQueue();
});

/** Feeds ticks `from` to `to`, with `[tick, kind, seat, other]` events. */
function feed(how, from, to, happenings = []) {
  for (let tick = from; tick <= to; tick++) {
    const events = new Events();
    for (const [at, kind, seat, other = NONE] of happenings)
      if (at === tick) events.add(kind, seat, other, 0);
    queue[how]({ game: { tick }, events });
  }
}

function shown() {
  const cues = [];
  for (let cue = queue.take(); cue; cue = queue.take()) cues.push({ ...cue });
  return cues;
}
const kinds = () => shown().map(({ kind }) => kind);

test('an event that rollbacks repeat is shown once', () => {
  feed('predicted', 1, 10, [[8, Beam, 1]]);
  feed('predicted', 5, 11, [[8, Beam, 1]]);
  feed('predicted', 8, 12, [[8, Beam, 1]]);
  expect(kinds()).toEqual([Beam]);
});

test.each([-5, -1, 1, 12])('an event that a rollback shifts by %i ticks is shown once', (shift) => {
  feed('predicted', 1, 20, [[18, Beam, 1]]);
  feed('predicted', 10, 40, [[18 + shift, Beam, 1]]);
  expect(kinds()).toEqual([Beam]);
});

test('an event that each rollback pushes a little later is shown once', () => {
  feed('predicted', 1, 10, [[10, Jump, 1]]);
  for (let tick = 12; tick < 50; tick += 2) feed('predicted', tick - 4, tick, [[tick, Jump, 1]]);
  expect(kinds()).toEqual([Jump]);
});

test('an event that one rollback undoes and the next brings back is shown once', () => {
  feed('predicted', 1, 10, [[8, Freeze, 1]]);
  feed('predicted', 5, 11);
  feed('predicted', 6, 12, [[9, Freeze, 1]]);
  expect(kinds()).toEqual([Freeze]);
});

test('an event that happens wholly inside a rollback is shown', () => {
  feed('predicted', 1, 70);
  feed('predicted', 10, 70, [[12, Beam, 1]]);
  expect(kinds()).toEqual([Beam]);
});

test('like events close together are each shown, and a rollback can add another', () => {
  const two = [
    [5, Hurt, 1, 0],
    [6, Hurt, 1, 0],
  ];
  feed('predicted', 1, 10, two);
  expect(kinds()).toEqual([Hurt, Hurt]);
  feed('predicted', 3, 10, [...two, [7, Hurt, 1, 0]]);
  expect(kinds()).toEqual([Hurt]);
});

test('a beam that now hits someone is not shown again, but the hit is', () => {
  feed('predicted', 1, 10, [
    [8, Beam, 0],
    [8, Hurt, 1, 2],
  ]);
  shown();
  feed('predicted', 5, 10, [
    [8, Beam, 0, 1],
    [8, Hurt, 1, 0],
  ]);
  expect(shown()).toMatchObject([{ kind: Hurt, other: 0 }]);
});

test('the end of a round is shown only when it is confirmed', () => {
  const ending = [
    [8, Freeze, 1],
    [8, RoundEnd, NONE],
  ];
  feed('predicted', 1, 10, ending);
  expect(shown()).toMatchObject([{ kind: Freeze, confirmed: false }]);
  feed('confirmed', 1, 8, ending);
  feed('confirmed', 8, 8, ending);
  expect(shown()).toMatchObject([
    { kind: Freeze, confirmed: true },
    { kind: RoundEnd, confirmed: true },
  ]);
});

test('what a hidden tab missed is not all played on its return', () => {
  feed(
    'predicted',
    1,
    600,
    Array.from({ length: 30 }, (_, at) => [at * 20 + 10, Jump, 0]),
  );
  expect(kinds()).toHaveLength(6);
});

test('after a seek back, the same events are shown again', () => {
  feed('predicted', 1, 10, [[8, Beam, 1]]);
  queue.reset(5, 5);
  expect(kinds()).toEqual([]);
  feed('predicted', 6, 10, [[8, Beam, 1]]);
  expect(kinds()).toEqual([Beam]);
});

test('a real fight shows the same events under any rollbacks as under none', () => {
  const fight = [{ buttons: Button.Snowball | Button.Jump }, { buttons: Button.Beam, yaw: 32_768 }];
  function play(depths) {
    const { world, run, put } = stage();
    put(0, [0, 0, REST]);
    put(1, [400, 0, REST]);
    const saves = [];
    const seen = [];
    queue = new CueQueue();
    for (let tick = 0; tick < 200; tick++) {
      saves[tick] = world.words.slice();
      const depth = Math.min(tick, depths[tick % depths.length]);
      world.words.set(saves[tick - depth]);
      run(depth + 1, fight, () => queue.predicted(world));
      seen.push(...kinds());
    }
    return seen;
  }
  const straight = play([0]);
  expect(straight).toEqual(expect.arrayContaining([Beam, Hurt, Jump, EventKind.Burst]));
  const depths = fc.array(fc.nat(30), { minLength: 1, maxLength: 9 });
  fc.assert(
    fc.property(depths, (some) => void expect(play(some)).toEqual(straight)),
    { seed: 1, numRuns: 10 },
  );
});
