// Plays whole matches between stand-ins and bots, and counts.

import { loadArena } from '../../src/level/arenas/index.ts';
import { Status } from '../../src/sim/body.ts';
import { COMMAND_WORDS, createCommands } from '../../src/sim/command.ts';
import { EventKind } from '../../src/sim/events.ts';
import { Match } from '../../src/sim/match.ts';
import { TICKS_PER_SECOND } from '../../src/sim/math/fixed.ts';
import { createRules, type Rules } from '../../src/sim/rules.ts';
import { MAX_SEATS } from '../../src/sim/seats.ts';
import { Phase } from '../../src/sim/world.ts';
import { type Person, Pictures, StandIn } from './stand-in.ts';
import { TouchStandIn } from './touch-stand-in.ts';

export interface Series {
  /** The people on our side, and on theirs. Bots fill the other seats. */
  us: Person[];
  them: Person[];
  rules: Partial<Rules>;
  arenas: readonly string[];
  /** It plays whole matches until it has this many. */
  rounds: number;
  seed: number;
}

class Counts {
  roundsWon = 0;
  readonly roundSeconds: number[] = [];
  thaws = 0;
  cocoas = 0;
  playTicks = 0;
  /** In the warm-up, countdowns and banners, and while the first person on our side is knocked out. */
  waitingTicks = 0;
  /** Of the first person on our side. */
  frozenTicks = 0;
}

function playMatch(
  { us, them, rules }: Series,
  arena: string,
  ourTeam: number,
  seed: number,
  counts: Counts,
) {
  const match = new Match(loadArena(arena).physics, createRules(rules), seed);
  const { world } = match;
  const { game, events } = world;
  const pictures = new Pictures(world);
  const words = new Int32Array(COMMAND_WORDS * MAX_SEATS);
  const commands = createCommands(words);
  const seated = [us, them].flatMap((people, side) => {
    const seats = world.players.filter(({ team }) => team === (ourTeam ^ side)).map(({ seat }) => seat);
    return people.map(
      (person, at) =>
        [
          seats[at],
          new (person.touch ? TouchStandIn : StandIn)(world, pictures, seats[at], person, seed),
        ] as const,
    );
  });
  const humans = seated.reduce((mask, [seat]) => mask | (1 << seat), 0);
  let roundStart = 0;
  while (game.phase !== Phase.MatchEnd) {
    pictures.take();
    for (const [seat, standIn] of seated) standIn.play(commands[seat]);
    match.step(words, humans);
    if (game.phase === Phase.Play && world.players[ourTeam].status !== Status.Down) counts.playTicks++;
    else counts.waitingTicks++;
    if (game.phase === Phase.Play && world.players[ourTeam].status === Status.Frozen) counts.frozenTicks++;
    for (let at = 0; at < events.count; at++) {
      const { kind, value } = events.at(at);
      if (kind === EventKind.Thaw && game.phase !== Phase.Warmup) counts.thaws++;
      if (kind === EventKind.Cocoa && game.phase !== Phase.Warmup) counts.cocoas++;
      if (kind === EventKind.RoundStart) roundStart = game.tick;
      if (kind === EventKind.RoundEnd) counts.roundSeconds.push((game.tick - roundStart) / TICKS_PER_SECOND);
      if (kind === EventKind.RoundEnd && value === ourTeam) counts.roundsWon++;
    }
  }
}

/** The arenas take turns, and the sides change ends after each lap of them. */
export function playSeries(series: Series) {
  const { arenas, seed } = series;
  const counts = new Counts();
  for (let at = 0; counts.roundSeconds.length < series.rounds; at++) {
    playMatch(series, arenas[at % arenas.length], Math.floor(at / arenas.length) % 2, seed + at, counts);
  }
  const rounds = counts.roundSeconds.length;
  return {
    rounds,
    medianSeconds: counts.roundSeconds.sort((a, b) => a - b)[rounds >> 1],
    thawsPerRound: counts.thaws / rounds,
    cocoasPerRound: counts.cocoas / rounds,
    roundsWonPercent: (100 * counts.roundsWon) / rounds,
    waitingPercent: (100 * counts.waitingTicks) / (counts.waitingTicks + counts.playTicks),
    frozenPercent: (100 * counts.frozenTicks) / counts.playTicks,
  };
}
