// The games whose replays are in this folder: one for each way to keep a state.
import * as net from 'coldsnap/net';

const commandFields = [
  { name: 'turn', kind: 'axis', bits: 4 },
  { name: 'fire', kind: 'buttons', bits: 2, presses: 1 },
  { name: 'aim', kind: 'angle', bits: 12 },
] as const;

/** Its checksums depend on every kind of value, on the random numbers, and on each bit of the maths. */
export const data = net.defineGame({
  commandFields,
  seats: 12,
  tickRate: 30,
  init({ setup }: net.GameContext<{ id: number }, unknown>) {
    const ship = { x: 0.5, name: 'Zoë \ud83d' };
    return {
      setup,
      ships: new Map([[0, ship]]),
      leader: ship,
      seen: new Set<number>(),
      cells: new Int16Array(4),
      total: 0n,
      odd: [-0, Number.NaN, Number.POSITIVE_INFINITY, null, undefined, true, false],
      results: [] as number[],
    };
  },
  step(state, inputs: readonly (net.Input<'turn' | 'fire' | 'aim'> | null)[], context) {
    for (const [seat, input] of inputs.entries()) {
      if (!input) continue;
      const ship = state.ships.get(seat) ?? { x: 0, name: `seat ${seat}` };
      state.ships.set(seat, ship);
      ship.x += input.turn / 3;
      state.seen.add(input.fire);
      state.cells[context.tick % 4] += input.aim;
      state.total += BigInt(input.aim) << 60n;
      if (input.fire & 1) context.emit({ id: seat });
    }
    const { sin, cos, tan, asin, acos, atan, atan2, exp, log, pow, hypot, fixed } = net;
    const [x, y] = [context.random(), 40 * context.random() - 20];
    const [length, angle] = [fixed.units(y), fixed.wrapAngle(fixed.degrees(y * 20))];
    state.results = [
      ...[
        sin(y),
        cos(y),
        tan(y),
        asin(x),
        acos(x),
        atan(y),
        atan2(y, x),
        exp(y),
        log(x),
        pow(x, y),
        hypot(x, y),
      ],
      ...[fixed.toUnits(length), fixed.round(y), fixed.mulDiv(length, 3, 7), fixed.clamp(length, -9, 9000)],
      ...[fixed.scale(length, fixed.sine(angle)), fixed.cosine(angle), fixed.angleOf(length, angle)],
      ...[fixed.magnitude(length, angle, 5), fixed.UNIT, fixed.WHOLE, fixed.FULL_TURN],
    ];
  },
});

function addUp(sums: Int32Array, commands: Int32Array): void {
  for (const [at, word] of commands.entries()) sums[at % sums.length] += word;
}

/** It leaves the checksum to the library. */
export const engine: net.Game<net.EngineSimulation> = {
  commandFields,
  seats: 3,
  create({ seed }: net.MatchStart) {
    let sums = Int32Array.of(seed, 0, 0);
    return {
      step: (commands) => addUp(sums, commands),
      save: () => new Uint8Array(sums.slice().buffer),
      load(bytes) {
        sums = new Int32Array(Uint8Array.from(bytes).buffer);
      },
      inspect: () => ({ sums: [...sums] }),
    };
  },
};

export const flat: net.Game = {
  commandFields,
  create() {
    const state = new Int32Array(3);
    return {
      state,
      step: (commands) => addUp(state, commands),
      checksum: () => state.reduce((sum, word) => (Math.imul(sum, 31) + word) | 0, 0),
      describe: (word) => `sums[${word}]`,
    };
  },
};
