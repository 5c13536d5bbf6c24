import { defineGame } from '../../src/net/define-game.ts';

export const FIELDS = [
  { name: 'turn', kind: 'axis', bits: 2 },
  { name: 'fire', kind: 'buttons', bits: 1, presses: 1 },
];

/** Ordinary data that grows and shrinks. Each ship hashes its input, so one wrong command shows for good. */
export function fleet({ extra = () => ({}), flaw = () => {}, ...options } = {}) {
  return defineGame({
    commandFields: FIELDS,
    ...options,
    init: (context) => ({ ships: new Map(), shots: [], ...extra(context) }),
    step(state, inputs, context) {
      for (const [seat, input] of inputs.entries()) {
        if (!input) state.ships.delete(seat);
        if (!input) continue;
        const ship = state.ships.get(seat) ?? { x: context.random(), history: 0 };
        state.ships.set(seat, ship);
        ship.x += input.turn / 3;
        ship.history = (Math.imul(ship.history, 31) + input.turn + 4 * input.fire) | 0;
        if (!input.fire) continue;
        state.shots.push({ ship, tick: context.tick });
        context.emit({ sound: 'shot', seat, x: ship.x });
      }
      state.shots = state.shots.filter(({ tick }) => context.tick - tick < 30);
      flaw(state, inputs, context);
    },
  });
}

/** An engine whose state is `bytes` of noise, which no compression shrinks. Each tick changes a few. */
export function noisyEngine(bytes) {
  const noise = Int32Array.from({ length: bytes / 4 }, (_, at) =>
    Math.imul(Math.imul(at, 0x2c1b_3c6d) ^ (at >> 3), at | 1),
  );
  return {
    commandFields: FIELDS,
    tickRate: 10,
    create() {
      let words = noise.slice();
      return {
        step(commands, humans) {
          words[0]++;
          words[1] = commands.reduce((hash, word) => Math.imul(hash, 31) + word, words[1] + humans);
        },
        save: () => new Uint8Array(words.buffer),
        load(saved) {
          words = new Int32Array(saved.buffer);
        },
        inspect: () => ({ tick: words[0], history: words[1] }),
      };
    },
  };
}
