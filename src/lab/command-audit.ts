import type { AnySimulation, CommandField } from '../net/game.ts';
import { scramble } from '../net/state/hash.ts';
import type { Page } from './page.ts';

/** Far more than a tick can stay unconfirmed. */
const KEPT_TICKS = 2048;

/** What became of one machine's commands. Each witness's word on a tick counts once. */
export interface CommandTally {
  ticks: number;
  ignored: number;
  withBot: number;
  rejoins: number;
}

/** What a page has played in its latest match. */
interface Player<S extends AnySimulation> {
  readonly page: Page<S>;
  readonly matchId: number;
  readonly seat: number;
  readonly firstTick: number;
  endTick: number;
  /** A hash of each command and its tick. */
  readonly written: Int32Array;
}

/**
 * Holds what each player pressed against what the others confirmed, with no help from the netcode.
 * The peer on the weak link is no witness, since what it confirms while it is cut off is thrown away.
 * Where that leaves only one, it is its own.
 */
export class CommandAudit<S extends AnySimulation> {
  /** Told of each tick that was confirmed without the machine's own command. */
  onIgnored: (machine: number) => void = () => {};
  /** By machine. */
  private readonly players: (Player<S> | undefined)[] = [];
  private isClosed = false;

  /** Adds to `tallies`, by machine. */
  constructor(
    private readonly fields: readonly CommandField[],
    private readonly weakMachine: number | null,
    private readonly tallies: CommandTally[],
  ) {}

  watch(page: Page<S>): void {
    const { room, machine } = page;
    this.tallies[machine] ??= { ticks: 0, ignored: 0, withBot: 0, rejoins: 0 };
    page.commandListeners.push(
      (command, tick, seat, local) => local === 0 && this.write(page, command, tick, seat),
    );
    room.on('snapshot', (_simulation, _tick, reason) => {
      if (reason === 'rejoin') this.tallies[machine].rejoins++;
    });
    if (machine === this.weakMachine) return;
    room.on('confirmed', (_simulation, tick, commands, humans) =>
      this.witness(page, tick - 1, commands, humans),
    );
  }

  /** Ticks after the present will not count. Earlier ones still do, whenever they are confirmed. */
  close(): void {
    const players = this.players.filter((player) => player !== undefined);
    this.isClosed = true;
    for (const player of players) {
      const matches = players
        .map(({ page }) => page.room.match)
        .filter((match) => match?.id === player.matchId);
      player.endTick = Math.max(0, ...matches.map((match) => match?.tick ?? 0));
    }
  }

  private write(page: Page<S>, command: Int32Array, tick: number, seat: number): void {
    const { match } = page.room;
    if (!match) return;
    let player = this.players[page.machine];
    if (player?.page !== page || player.matchId !== match.id || player.seat !== seat) {
      if (this.isClosed) return;
      const written = new Int32Array(KEPT_TICKS);
      player = { page, matchId: match.id, seat, firstTick: tick, endTick: Infinity, written };
      this.players[page.machine] = player;
    }
    player.written[tick % KEPT_TICKS] = hashCommand(this.fields, tick, command, 0);
  }

  private witness(page: Page<S>, tick: number, commands: Int32Array, humans: number): void {
    const matchId = page.room.match?.id;
    const isOwnWitness = this.weakMachine !== null && this.players.length <= 2;
    for (const player of this.players) {
      if (!player?.page.isAlive || player.matchId !== matchId || (player.page === page && !isOwnWitness))
        continue;
      if (tick < player.firstTick || tick >= player.endTick) continue;
      const tally = this.tallies[player.page.machine];
      const hasBot = (humans & (1 << player.seat)) === 0;
      const confirmed = hashCommand(this.fields, tick, commands, player.seat * this.fields.length);
      tally.ticks++;
      if (hasBot) tally.withBot++;
      if (!hasBot && confirmed === player.written[tick % KEPT_TICKS]) continue;
      tally.ignored++;
      this.onIgnored(player.page.machine);
    }
  }
}

/** Covers the bits of a command that are sent, and a number that says whose or when it is. */
export function hashCommand(
  fields: readonly CommandField[],
  salt: number,
  words: Int32Array,
  offset: number,
): number {
  let hash = salt + 1;
  for (let field = 0; field < fields.length; field++)
    hash = scramble(hash) ^ (words[offset + field] & ((1 << fields[field].bits) - 1));
  return hash;
}
