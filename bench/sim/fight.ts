// The workload of every simulation figure: a 4v4 of two people, played by bot logic beforehand, and six bots.

import type { CompiledLevel } from '../../src/sim/collision/compile.ts';
import { COMMAND_WORDS } from '../../src/sim/command.ts';
import { createAutopilot, Match } from '../../src/sim/match.ts';
import { seconds } from '../../src/sim/math/fixed.ts';
import { createRules } from '../../src/sim/rules.ts';
import { MAX_SEATS } from '../../src/sim/seats.ts';

export const FIGHT_TICKS = seconds(60);
/** No pauses, and quick thaws, so that nearly everyone is up and fighting on every tick. */
const FIGHT = {
  teamSize: 4,
  scoreLimit: 99,
  warmupTicks: 0,
  countdownTicks: 0,
  roundEndTicks: 1,
  meltTicks: seconds(1),
};
export const FIGHT_RULES = createRules(FIGHT);
const HUMAN_SEATS = [0, 1];
const HUMANS = 0b11;
const SEED = 1;

export class Fight {
  readonly match: Match;
  /** The state before each tick, and after the last. */
  readonly states: Int32Array[] = [];
  /** Every seat's command on each tick. */
  readonly commands: Int32Array[] = [];
  private readonly words = new Int32Array(COMMAND_WORDS * MAX_SEATS);

  constructor(level: CompiledLevel, mode = FIGHT_RULES.mode) {
    const rules = createRules({ ...FIGHT, mode });
    const match = new Match(level, rules, SEED);
    const pilots = HUMAN_SEATS.map((seat) => createAutopilot(level, rules, seat));
    this.match = match;
    this.states.push(match.state.slice());
    for (let tick = 0; tick < FIGHT_TICKS; tick++) {
      const words = new Int32Array(COMMAND_WORDS * MAX_SEATS);
      for (const seat of HUMAN_SEATS) pilots[seat](match, words.subarray(seat * COMMAND_WORDS));
      match.step(words, HUMANS);
      this.commands.push(words);
      this.states.push(match.state.slice());
    }
  }

  restore(tick: number): void {
    this.match.state.set(this.states[tick]);
  }

  /** The six bots think again, and the result is saved, as in a rollback. */
  playAndSave(tick: number): void {
    this.words.set(this.commands[tick]);
    this.match.step(this.words, HUMANS);
    this.states[tick + 1].set(this.match.state);
  }

  playThrough(): void {
    this.restore(0);
    for (let tick = 0; tick < FIGHT_TICKS; tick++) this.playAndSave(tick);
  }
}
