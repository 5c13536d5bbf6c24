import { type CommandField, DEFAULT_SEATS, type Game, type Simulation } from '../net/game.ts';
import { scramble } from '../net/state/hash.ts';

const COMMAND_FIELDS: readonly CommandField[] = [
  { name: 'forward', kind: 'axis', bits: 8 },
  { name: 'right', kind: 'axis', bits: 8 },
  { name: 'buttons', kind: 'buttons', bits: 8, presses: 1 },
  { name: 'yaw', kind: 'angle', bits: 16 },
  { name: 'pitch', kind: 'angle', bits: 16 },
];
const FIELDS = ['x', 'y', 'score', 'history'];
const [X, Y, SCORE, HISTORY] = FIELDS.keys();

/** Dots that move and score. Each hashes all that it was ever told, so one wrong bit shows for good. */
class Dots implements Simulation {
  readonly state = new Int32Array(DEFAULT_SEATS * FIELDS.length);

  step(commands: Int32Array, humans: number): void {
    const { state } = this;
    for (let seat = 0; seat < DEFAULT_SEATS; seat++) {
      const dot = seat * FIELDS.length;
      const command = seat * COMMAND_FIELDS.length;
      let history = state[dot + HISTORY] + 1 + ((humans >> seat) & 1);
      for (let field = 0; field < COMMAND_FIELDS.length; field++)
        history = Math.imul(history, 31) + commands[command + field];
      state[dot + X] += commands[command];
      state[dot + Y] += commands[command + 1];
      state[dot + SCORE] += commands[command + 2] & 1;
      state[dot + HISTORY] = history;
    }
  }

  checksum(): number {
    let sum = 0;
    for (let word = 0; word < this.state.length; word++) sum = scramble(sum ^ this.state[word]);
    return sum;
  }

  describe(wordIndex: number): string {
    return `dots[${Math.floor(wordIndex / FIELDS.length)}].${FIELDS[wordIndex % FIELDS.length]}`;
  }
}

/** A game that costs almost nothing, for running many seeds. */
export const tinyGame: Game = { commandFields: COMMAND_FIELDS, create: () => new Dots() };
