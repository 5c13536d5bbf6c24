// Games of untidy data, for whole rooms. Each takes the library as an argument, so that two releases can run it.

import type { defineGame } from '../../src/net/define-game.ts';

type Define = typeof defineGame;
type Vector = { x: number; y: number };

const SHARED = { seats: 2, commandFields: [{ name: 'wind', kind: 'axis', bits: 8 }] } as const;

/** Creatures of eight shapes, with nested parts, strings, targets and a `Map`. Some are replaced on every tick. */
function crowd(define: Define, count: number) {
  const KINDS = ['slime', 'bat', 'archer', 'crate', 'coin', 'door', 'torch', 'ghost'];
  const extras = [
    () => ({ health: 10, mood: 'idle' }),
    () => ({ wings: { beat: 0.5, isUp: true } }),
    () => ({ health: 5, bag: ['bow', 'arrow', 'apple'], target: null }),
    () => ({ weight: 2.5, isBroken: false }),
    () => ({ worth: 5 }),
    () => ({ isOpen: false, key: 'brass', hinge: { x: 0.5, y: 0 } }),
    () => ({ fuel: 99.5, colour: [255, 160, 0] }),
    () => ({ haunts: 'cellar', stats: { fear: 3, speed: 1.5, age: 300 } }),
  ];
  const spawn = (id: number) => ({
    id,
    name: `${KINDS[id % 8]} ${id}`,
    kind: KINDS[id % 8],
    place: { x: id * 0.37, y: id * 0.91 },
    speed: { x: 0.1, y: -0.1 },
    ...extras[id % 8](),
  });
  return define({
    ...SHARED,
    init() {
      const all = Array.from({ length: count }, (_, id) => spawn(id));
      return { nextId: count, all, byId: new Map(all.map((each) => [each.id, each])) };
    },
    step(state, [ours, theirs], { random }) {
      for (const { place, speed } of state.all) {
        speed.x = speed.x * 0.99 + (ours?.wind ?? 0) / 1000;
        speed.y = speed.y * 0.99 + (theirs?.wind ?? 0) / 1000;
        place.x += speed.x;
        place.y += speed.y;
      }
      const [gone] = state.all.splice(Math.floor(random() * count), 1);
      const born = spawn(state.nextId++);
      state.byId.delete(gone.id);
      state.byId.set(born.id, born);
      state.all.push(born);
    },
  });
}

/** Written without mutation: every object is new on every tick. */
function sparks(define: Define, count: number) {
  const moved = ({ x, y }: Vector, byX: number, byY: number) => ({ x: x + byX / 99, y: y + byY / 99 });
  return define({
    ...SHARED,
    init: () => ({ all: Array.from({ length: count }, (_, id) => ({ id, at: { x: id / 3, y: id / 7 } })) }),
    step(state, [ours, theirs]) {
      state.all = state.all.map(({ id, at }) => ({ id, at: moved(at, ours?.wind ?? 0, theirs?.wind ?? 0) }));
    },
  });
}

/** Rows of small numbers and of letters, of which few change. */
function grid(define: Define, side: number) {
  const rows = <Cell>(cell: (at: number) => Cell) =>
    Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => cell(x * y)));
  return define({
    ...SHARED,
    init: () => ({ heights: rows((at) => at % 9), tiles: rows((at) => '.#~'[at % 3]) }),
    step({ heights, tiles }, inputs, { tick }) {
      for (const input of inputs) {
        heights[tick % side][(input?.wind ?? 0) % side]++;
        tiles[(input?.wind ?? 0) % side][tick % side] = '*';
      }
    },
  });
}

export const WORLDS = {
  '500 mixed creatures': (define: Define) => crowd(define, 500),
  '2,000 mixed creatures': (define: Define) => crowd(define, 2000),
  '500 objects, all new each tick': (define: Define) => sparks(define, 500),
  'two grids of 64 by 64': (define: Define) => grid(define, 64),
};
