import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { createMemoryNetwork, defineGame, stress, syncTest } from '../../../src/api/net.ts';
import { saveState } from '../../../src/net/state/saved-state.ts';
import { FIELDS } from '../any-game.ts';

const gameOf = (init, rest = {}) => defineGame({ commandFields: FIELDS, init, step() {}, ...rest });
const step = (simulation) => simulation.step(new Int32Array(16), 1);

/** Both ways in which a rollback brings a state back. */
function copiesOf(game) {
  const [original, loaded, copied] = [game.create(), game.create(), game.create()];
  step(original);
  loaded.load(original.save());
  copied.copyFrom(original);
  return [loaded.state, copied.state];
}

class Body {
  x = 0.5;
  move() {
    this.x++;
  }
  get label() {
    return 'body';
  }
}
class Ship extends Body {
  label = 'ship';
  target = null;
}
class Point {
  x = 1;
  y = 2;
}

describe('classes', () => {
  const init = () => ({ ships: [new Ship(), new Ship()], points: new Set([new Point(), new Point()]) });
  const fleet = gameOf(init, {
    classes: { Ship, Point },
    step({ ships }, inputs) {
      ships[0].move();
      ships[0].target = ships[1];
      ships[1].x += inputs[1]?.turn ?? 0;
    },
  });

  test('instances keep their prototypes, their fields and their references', () => {
    for (const { ships, points } of copiesOf(fleet)) {
      expect(ships[0]).toStrictEqual(Object.assign(new Ship(), { x: 1.5, target: ships[1] }));
      expect(ships[0].target).toBe(ships[1]);
      expect([...points]).toStrictEqual([new Point(), new Point()]);
    }
  });

  test('they pass the sync test, and reach whoever takes a snapshot', () => {
    expect(syncTest(fleet, { ticks: 120 }).ok).toBe(true);
    expect(stress({ game: fleet, faults: 'chaos', peers: 3, seconds: 8 }).failures).toEqual([]);
  });

  test('the checksum tells a class from another, and from a plain object', () => {
    class Other extends Point {}
    const checksumOf = (point) =>
      gameOf(() => ({ point }), { classes: { Point, Other } })
        .create()
        .checksum();
    expect(new Set([new Point(), new Other(), { x: 1, y: 2 }].map(checksumOf)).size).toBe(3);
  });

  test('a snapshot can name no class that the game does not', () => {
    expect(() =>
      gameOf(() => ({}))
        .create()
        .load(fleet.create().save()),
    ).toThrow('"Ship", which is not among');
  });

  class Secretive {
    #code = 1;
    tell() {
      return this.#code;
    }
  }
  test.each([
    [{ Spy: class extends Secretive {} }, 'classes.Spy has the private member #code'],
    [{ Deck: class extends Array {} }, 'classes.Deck is built on Array'],
    [{ Date }, 'classes.Date is built on Date'],
    [{ Ship: new Ship() }, 'classes.Ship must be a class'],
    [[Ship], 'classes must be an object'],
  ])('one that cannot be kept is refused: %#', (classes, message) => {
    expect(() => gameOf(init, { classes })).toThrow(message);
  });
});

const cells = new Int32Array(4);
const LOST = [
  ['part.alive is a getter', () => Object.defineProperty({}, 'alive', { get: () => 1, enumerable: true })],
  ['part.id is a field that is not enumerable', () => Object.defineProperty({}, 'id', { value: 1 })],
  ['part[Symbol(id)] is a field with a symbol', () => ({ [Symbol('id')]: 1 })],
  ['part.turn is a named property on an array', () => Object.assign([7], { turn: 0, 3: 1 })],
  ['part.width is a named property on an array', () => Object.assign(new Uint8Array(4), { width: 2 })],
  ['part.last is a named property on a Map', () => Object.assign(new Map(), { last: 0 })],
  ['part[1] is a typed array that shares its bytes', () => [cells, cells.subarray(2)]],
  ['part is a Deck', () => new (class Deck extends Array {})()],
  ['part is a Map', () => new ({ Map: class {} }).Map()],
  ['part is a Body', () => new Body()],
  ['part is an Object', () => Object.create({ inherited: 1 })],
  ['part.kind is Symbol(ice)', () => ({ kind: Symbol('ice') })],
];

test.each(LOST)('%s, whether init or a step puts it there', (message, create) => {
  const classes = { Ship };
  expect(() => gameOf(() => ({ part: create() }), { classes }).create()).toThrow(message);
  const late = gameOf(() => ({}), {
    classes,
    step: (state, _, { tick }) => tick === 3 && Object.assign(state, { part: create() }),
  });
  expect(() => syncTest(late, { ticks: 4 })).toThrow(message);
  const simulation = late.create();
  expect(() => {
    for (let tick = 0; tick < 68; tick++) saveState(step(simulation) ?? simulation);
  }).toThrow(message);
});

test('views that do not overlap, frozen constants and the objects of another realm are kept', () => {
  const foreign = runInNewContext('({ list: [1], map: new Map([[1, {}]]), bytes: Uint8Array.of(1) })');
  const init = () => ({
    foreign,
    views: [cells.subarray(0, 2), cells.subarray(2)],
    rule: Object.freeze({ a: 1 }),
  });
  for (const state of copiesOf(gameOf(init)))
    expect(state).toEqual({
      ...init(),
      foreign: { list: [1], map: new Map([[1, {}]]), bytes: Uint8Array.of(1) },
    });
});

test('a board of 10,000 tiles that point to their neighbours is kept', () => {
  const SIDE = 100;
  const init = () => {
    const tiles = Array.from({ length: SIDE * SIDE }, () => ({}));
    for (const [at, tile] of tiles.entries())
      tile.near = [-1, 1, -SIDE, SIDE].flatMap((by) => tiles[at + by] ?? []);
    return { tiles };
  };
  for (const { tiles } of copiesOf(gameOf(init)))
    expect(tiles.slice(SIDE, -SIDE).every(({ near }, at) => near[2] === tiles[at])).toBe(true);
});

test('the setup and the settings arrive as a state would keep them, or are refused where they are given', async () => {
  const game = gameOf(({ setup }) => ({ setup }));
  const network = createMemoryNetwork();
  const host = network.createRoom({ loadGame: () => game });
  await network.runUntil(() => host.phase === 'lobby');
  const guest = network.joinRoom({ loadGame: () => game });
  await network.runUntil(() => guest.phase === 'lobby');
  const typed = [new Map([[2, 'b']]), new Set([3]), Int32Array.of(1000), Uint8Array.of(1), -0, 7n, undefined];
  for (const given of [...typed.map((value) => ({ value })), Uint8Array.of(1), Array(4000).fill(1)]) {
    const before = guest.match?.id;
    host.configure(given);
    host.start(given);
    await network.runUntil(() => guest.match && guest.match.id !== before);
    expect([guest.settings, guest.match.setup, guest.match.confirmed.state.setup]).toStrictEqual([
      given,
      given,
      given,
    ]);
  }
  expect(() => host.start({ hero: new Ship() })).toThrow('setup.hero is a Ship, which cannot be sent');
  expect(() => host.configure({ pick() {} })).toThrow('settings.pick is a function');
});
