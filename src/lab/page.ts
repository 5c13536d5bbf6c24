import { fitCommand } from '../net/command-fields.ts';
import { type AnySimulation, type Game, MAX_SEATS, TICK_MS } from '../net/game.ts';
import { MatchGame } from '../net/match-game.ts';
import { createRoom, joinRoom, type RoomHandle } from '../net/room.ts';
import type { RoomOptions } from '../net/types.ts';
import type { VirtualNetwork, VirtualTransport } from './network.ts';
import type { Random } from './random.ts';
import { type InputSource, restlessPlayer, type ScriptedPlayer } from './scripted-player.ts';

export interface PlayerSetup<S extends AnySimulation> {
  readonly game: Game<S>;
  /** Restless input if left out. */
  input?(seat: number, random: () => number, player: ScriptedPlayer): InputSource<S>;
}

/** One page load: a real room on a virtual transport, driven by a timer of its own. */
export class Page<S extends AnySimulation> {
  readonly name: string;
  readonly transport: VirtualTransport;
  readonly room: RoomHandle<S>;
  /** A slow device runs its timer less often. */
  updateIntervalMs = TICK_MS;
  /** When it last came out of a pause, took a snapshot or changed match. */
  disturbedAtMs = -Infinity;
  /** Told of each command as the player wrote it. */
  readonly commandListeners: ((command: Int32Array, tick: number, seat: number, local: number) => void)[] =
    [];
  private clockRate = 1;
  private clockOffsetMs: number;

  constructor(
    private readonly network: VirtualNetwork,
    readonly machine: number,
    random: Random,
    setup: PlayerSetup<S>,
    readonly overrides: Partial<RoomOptions<S>>,
  ) {
    this.name = `peer ${machine}`;
    this.clockOffsetMs = random.between(0, 100_000);
    this.transport = network.createTransport(machine);
    const readInput = this.createInput(setup, random.fork());
    const enter = network.transports.size === 1 ? createRoom : joinRoom;
    this.room = enter(this.transport, {
      version: 'lab',
      seats: setup.game.seats,
      name: this.name,
      now: () => this.nowMs,
      random: random.next,
      loadGame: () => setup.game,
      readCommand: (command, tick, local) => {
        readInput(command, tick, local);
        fitCommand(setup.game.commandFields, command);
        for (const listener of this.commandListeners)
          listener(command, tick, this.seatOf(local) as number, local);
      },
      ...overrides,
    }) as RoomHandle<S>;
    const disturb = () => Object.assign(this, { disturbedAtMs: network.clock.nowMs });
    this.room.on('snapshot', disturb);
    this.room.on('matchEnd', disturb);
    this.room.on('closed', (reason, error) => {
      if (reason === 'game-error') throw error;
    });
    network.clock.after(random.between(0, TICK_MS), this.onTimer);
  }

  get isAlive(): boolean {
    return this.transport.state !== 'gone';
  }

  get isRunning(): boolean {
    return this.transport.state === 'running';
  }

  /** The seat that a local player plays, or is about to. */
  seatOf(local: number): number | null {
    return this.room.match?.seats[local] ?? this.room.roster.mySeats[local] ?? null;
  }

  /** Makes this page's clock run fast or slow from now on. */
  drift(rate: number): void {
    this.clockOffsetMs = this.nowMs - this.network.clock.nowMs * rate;
    this.clockRate = rate;
  }

  pause(durationMs: number): void {
    this.disturbedAtMs = this.network.clock.nowMs + durationMs;
    this.transport.pause();
    this.network.clock.after(durationMs, () => this.transport.resume());
  }

  private get nowMs(): number {
    return this.clockOffsetMs + this.network.clock.nowMs * this.clockRate;
  }

  private readonly onTimer = (): void => {
    if (this.isRunning) this.room.update();
    if (this.isAlive) this.network.clock.after(this.updateIntervalMs / this.clockRate, this.onTimer);
  };

  private createInput({ game, input }: PlayerSetup<S>, random: Random): RoomOptions<S>['readCommand'] {
    const sources: InputSource<S>[] = [];
    const create = (seat: number, local: number) => {
      // Its commands are read until the room has heard that it has gone.
      const isThere = () => local < this.room.localPlayers;
      const player: ScriptedPlayer = {
        act: (name, payload) => void (isThere() && this.room.act(name, payload, local)),
        setData: (data) => void (isThere() && this.room.setData(data, local)),
      };
      return input ? input(seat, random.next, player) : restlessPlayer(MatchGame.of(game), random, player);
    };
    return (command, tick, local) => {
      const { match } = this.room;
      const seat = this.seatOf(local);
      if (!match || seat === null) return;
      const at = local * MAX_SEATS + (input ? seat : 0);
      sources[at] ??= create(seat, local);
      sources[at](command, match.predicted, tick);
    };
  }
}
