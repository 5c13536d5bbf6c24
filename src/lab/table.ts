import { fitCommand } from '../net/command-fields.ts';
import { type Extras, type PackedAction, type PackedPlayer, packData } from '../net/extras.ts';
import type { AnySimulation } from '../net/game.ts';
import type { MatchGame } from '../net/match-game.ts';
import { createStyle, type InputStyle } from './input-styles.ts';
import type { Random } from './random.ts';
import { type InputSource, restlessPlayer, type ScriptedPlayer, strangerNumber } from './scripted-player.ts';

const SEAT_CHANGE_PERCENT = 2;

export interface TableOptions<S extends AnySimulation> {
  /** How many seats people come to and leave. All of the game's, if left out. */
  readonly players?: number;
  /** If left out, runs take turns at restless, held and idle input. */
  input?(seat: number, random: () => number, player: ScriptedPlayer): InputSource<S>;
}

/** The sync test's scripted players. They go away and come back, or give their seats up to strangers. */
export class Table<S extends AnySimulation> {
  readonly commands: Int32Array;
  humans: number;
  extras: Extras;
  private readonly sources: InputSource<S>[];
  private readonly players: (PackedPlayer | null)[];
  private readonly asked: PackedAction[] = [];
  private arrivals = 0;

  constructor(
    private readonly game: MatchGame<S>,
    private readonly random: Random,
    { players = game.seats, input }: TableOptions<S>,
    style: InputStyle,
  ) {
    const createInput = createStyle(style, game.commandFields, random);
    this.commands = game.createCommands();
    this.humans = (1 << players) - 1;
    this.players = Array.from({ length: players }, () => strangerNumber(++this.arrivals));
    this.sources = this.players.map((_, seat) => {
      const player = this.controlsOf(seat);
      const own = random.fork();
      return input ? input(seat, own.next, player) : restlessPlayer(game, own, player, createInput(own));
    });
    this.extras = { actions: [], players: [...this.players] };
  }

  play(simulation: S, tick: number): void {
    const { random, sources, commands } = this;
    const fields = this.game.commandFields;
    if (random.chance(SEAT_CHANGE_PERCENT)) this.comeOrGo(random.integer(0, sources.length - 1));
    commands.fill(0);
    for (const [seat, source] of sources.entries()) {
      if (!(this.humans & (1 << seat))) continue;
      const command = commands.subarray(seat * fields.length, (seat + 1) * fields.length);
      source(command, simulation, tick);
      fitCommand(fields, command);
    }
    const actions = this.asked.splice(0).filter(({ seat }) => this.humans & (1 << seat));
    this.extras = { actions, players: [...this.players] };
  }

  private comeOrGo(seat: number): void {
    this.humans ^= 1 << seat;
    if (this.humans & (1 << seat)) this.players[seat] ??= strangerNumber(++this.arrivals);
    else if (this.random.chance(50)) this.players[seat] = null;
  }

  private controlsOf(seat: number): ScriptedPlayer {
    return {
      act: (name, payload) =>
        void this.asked.push({ seat, name, payload: this.game.packPayload(name, payload) }),
      setData: (data) => {
        const player = this.players[seat];
        if (player) this.players[seat] = { ...player, data: packData(data) };
      },
    };
  }
}
