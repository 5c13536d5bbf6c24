// The games whose replays are in this folder.
import * as net from 'coldsnap/net';

export class Tower {
  height = 0;
  constructor(
    readonly seat: number,
    readonly x: number,
  ) {}

  grow(by: number): void {
    this.height += by;
  }
}

export class Keep extends Tower {
  flags = new Set<string>();
}

export interface Effect {
  kind: 'shot' | 'built';
  seat: number;
}

/** Its checksums depend on each action, on who holds each seat and their data, and on every step of each `value`. */
export const towers = net.defineGame({
  seats: 5,
  tickRate: 30,
  commandFields: [
    { name: 'power', kind: 'value', bits: 6, min: -0.5, max: 2 },
    { name: 'slot', kind: 'value', bits: 4, min: 3, max: 9 },
    { name: 'cursor', kind: 'value', bits: 8 },
    { name: 'fire', kind: 'buttons', bits: 1, presses: 1 },
  ],
  classes: { Tower, Keep },
  init: ({ setup, players }: net.GameContext<Effect>) => ({
    setup,
    founders: players.map((player) => player?.name ?? null),
    holders: [] as (net.Player | null)[],
    towers: [] as Tower[],
    sums: [0, 0, 0, 0, 0],
  }),
  step(state, inputs, { players, emit }) {
    state.holders = players.map((player) => player && { id: player.id, name: player.name, data: player.data });
    for (const [seat, input] of inputs.entries()) {
      if (!input) continue;
      state.sums[seat] += input.power * input.slot + input.cursor;
      if (input.fire) emit({ kind: 'shot', seat });
    }
    for (const tower of state.towers) tower.grow(inputs[tower.seat]?.power ?? 0);
  },
  actions: {
    build(state, { x }: { x: number }, { seat, random, emit }: net.ActionContext<Effect>) {
      state.towers.push(new Tower(seat, x + random()));
      emit({ kind: 'built', seat }, { confirmed: true });
    },
    /** Its payload is an instance, which JSON would not keep. */
    place(state, payload) {
      if (payload instanceof Keep) state.towers.push(Object.assign(new Keep(payload.seat, payload.x), payload));
    },
  },
});

/** A plain game, which is given its actions and players by `step`. */
export const tally: net.Game = {
  seats: 3,
  commandFields: [{ name: 'dial', kind: 'value', bits: 5, min: -10, max: 10 }],
  actions: ['add'],
  create({ players }: net.MatchStart) {
    const state = Int32Array.of(0, 0, 0, players?.filter(Boolean).length ?? 0);
    return {
      state,
      step(commands, _humans, context?: net.StepContext) {
        for (const word of commands) state[0] += net.fromWord(tally.commandFields[0], word);
        for (const { seat, payload } of context?.actions ?? []) state[1] += (seat + 1) * Number(payload);
        for (const player of context?.players ?? []) state[2] += player?.name.length ?? 0;
      },
      checksum: () => state.reduce((sum, word) => (Math.imul(sum, 31) + word) | 0, 0),
      describe: (word) => ['dials', 'added', 'letters', 'founders'][word],
    };
  },
};
