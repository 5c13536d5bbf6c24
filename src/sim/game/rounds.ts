import { Status } from '../body.ts';
import { Button } from '../command.ts';
import { EventKind } from '../events.ts';
import { TICKS_PER_SECOND, type Ticks } from '../math/fixed.ts';
import { randomBelow } from '../math/hash.ts';
import { modeOf } from '../modes/index.ts';
import { UNDECIDED } from '../modes/mode.ts';
import { NONE } from '../seats.ts';
import { Phase, type World } from '../world.ts';
import { teamsInGrace } from './grace.ts';
import { resetMovers } from './movers.ts';
import { removeSnowball } from './snowballs.ts';
import { setStatus, spawnPlayer } from './spawn.ts';
import { clearTally } from './tally.ts';
import { seatCount } from './teams.ts';

function enter(world: World, phase: number, ticks: Ticks): void {
  world.game.phase = phase;
  world.game.ticksLeft = ticks;
}

function resetField(world: World): void {
  const seats = seatCount(world);
  resetMovers(world);
  world.cocoa.fill(0);
  for (let slot = 0; slot < world.snowballs.length; slot++) removeSnowball(world.snowballs[slot]);
  for (let seat = 0; seat < seats; seat++) setStatus(world.players[seat], Status.Down);
  const first = randomBelow(world.game, seats);
  for (let turn = 0; turn < seats; turn++) spawnPlayer(world, world.players[(first + turn) % seats]);
}

export function startWarmup(world: World): void {
  world.game.winner = NONE;
  enter(world, Phase.Warmup, world.rules.warmupTicks);
  resetField(world);
}

function startCountdown(world: World): void {
  world.game.round++;
  enter(world, Phase.Countdown, world.rules.countdownTicks);
  resetField(world);
  modeOf(world.rules).prepare?.(world);
}

function startPlay(world: World): void {
  enter(world, Phase.Play, world.rules.roundTicks);
  for (let seat = 0; seat < seatCount(world); seat++) {
    world.players[seat].protectionTicks = world.rules.spawnProtectionTicks;
  }
  world.events.add(EventKind.RoundStart, NONE, NONE, world.game.round);
}

function endRoundIfDecided(world: World): void {
  const { game } = world;
  const winner = modeOf(world.rules).winner(world);
  if (winner === UNDECIDED) return;
  game.voidedFor = teamsInGrace(world);
  game.winner = game.voidedFor ? NONE : winner;
  if (game.winner !== NONE) game.scores[game.winner]++;
  enter(world, Phase.RoundEnd, world.rules.roundEndTicks);
  world.events.add(EventKind.RoundEnd, NONE, NONE, game.winner);
}

function finishRound(world: World): void {
  const { game, rules } = world;
  if (game.winner === NONE || game.scores[game.winner] < rules.scoreLimit) {
    startCountdown(world);
    return;
  }
  enter(world, Phase.MatchEnd, rules.rematchTicks);
  world.events.add(EventKind.MatchEnd, NONE, NONE, game.winner);
}

function haveAllAskedForRematch(world: World): boolean {
  if (world.rules.rematchTicks - world.game.ticksLeft < world.rules.rematchPauseTicks) return false;
  let humans = 0;
  let eager = 0;
  for (let seat = 0; seat < seatCount(world); seat++) {
    const player = world.players[seat];
    if (player.bot) continue;
    if (player.pressed & Button.Jump) player.wantsRematch = 1;
    humans++;
    eager += player.wantsRematch;
  }
  return humans > 0 && eager === humans;
}

function startRematch(world: World): void {
  const { game } = world;
  game.scores.fill(0);
  game.round = 0;
  game.winner = NONE;
  for (let seat = 0; seat < seatCount(world); seat++) {
    const player = world.players[seat];
    player.wantsRematch = 0;
    clearTally(player);
  }
  startCountdown(world);
}

export function advanceRound(world: World): void {
  const { game } = world;
  const isOnTheSecond = game.ticksLeft > 0 && game.ticksLeft % TICKS_PER_SECOND === 0;
  if (game.phase === Phase.Countdown && isOnTheSecond) {
    world.events.add(EventKind.Countdown, NONE, NONE, game.ticksLeft / TICKS_PER_SECOND);
  }
  const isTimeUp = --game.ticksLeft <= 0;
  switch (game.phase) {
    case Phase.Warmup:
      if (isTimeUp) startCountdown(world);
      break;
    case Phase.Countdown:
      if (isTimeUp) startPlay(world);
      break;
    case Phase.Play:
      endRoundIfDecided(world);
      break;
    case Phase.RoundEnd:
      if (isTimeUp) finishRound(world);
      break;
    default:
      if (isTimeUp || haveAllAskedForRematch(world)) startRematch(world);
  }
}
