// Small matches to record, played by scripts so that they do not change when the bots do.

import { Recorder, ReplayError, readReplay, replayToLines } from '../../src/api/replay.ts';
import { loadArena } from '../../src/level/arenas/index.ts';
import { Button, createCommands, ROW_WORDS } from '../../src/sim/command.ts';
import { wrapAngle } from '../../src/sim/math/angle.ts';
import { clamp } from '../../src/sim/math/fixed.ts';
import { randomBelow } from '../../src/sim/math/hash.ts';
import { createRules } from '../../src/sim/rules.ts';
import { createWorld, step } from '../../src/sim/step.ts';

export const HEADER = { format: 'coldsnap-replay', version: 1, level: 'station' };

/** Keys change on a tenth of the ticks, and the mouse moves on all of them. */
export function fidget(command, dice) {
  const within = (limit) => randomBelow(dice, 2 * limit + 1) - limit;
  if (randomBelow(dice, 10) === 0) {
    command.forward = 127 * within(1);
    command.right = 127 * within(1);
    command.buttons = randomBelow(dice, Button.Respawn);
  }
  command.yaw = wrapAngle(command.yaw + within(200));
  command.pitch = clamp(command.pitch + within(50), -16_384, 16_384);
}

/** One peer of a match of fidgeting players. `checksums` has its world's at every tick. */
export function startPeer({ seed = 7, teamSize = 2, embed = false, names = { 0: 'Ada' } } = {}) {
  const arena = loadArena('station');
  // Left out unless it is wanted, the arena's data would be most of each small file.
  const level = embed ? arena : { ...arena, scenery: { kind: 'quake' } };
  const rules = createRules({ teamSize, warmupTicks: 0, countdownTicks: 0 });
  const world = createWorld(level.physics, rules, seed);
  const words = new Int32Array(ROW_WORDS);
  const commands = createCommands(words);
  const dice = { random: seed };
  const chunks = [];
  const recorder = new Recorder({ level, rules, seed, names }, (chunk) => chunks.push(chunk));
  const checksums = [world.checksum()];
  const peer = {
    world,
    recorder,
    chunks,
    checksums,
    /** `meddle` may change the commands before each step. */
    play(ticks, { record = true, meddle = (_commands, _tick) => {} } = {}) {
      for (let played = 0; played < ticks; played++) {
        for (const command of commands.slice(0, 2 * teamSize)) fidget(command, dice);
        meddle(commands, world.game.tick);
        step(world, commands);
        checksums[world.game.tick] = world.checksum();
        if (record) recorder.recordTick(world, commands);
      }
      return peer;
    },
    adopt(state, reason) {
      world.words.set(state);
      checksums[world.game.tick] = world.checksum();
      recorder.startSegment(world, reason);
      return peer;
    },
    bytes: () => recorder.toBytes(),
    replay: () => readReplay(recorder.toBytes()),
    text: (options) => textOf(peer.replay(), options),
  };
  return peer;
}

export const textOf = (replay, options) => `${[...replayToLines(replay, options)].join('\n')}\n`;

export const logOf = (...lines) => lines.map((line) => JSON.stringify(line)).join('\n');

/** The refusal that some work ends in. */
export function refusalOf(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof ReplayError) return { problem: error.problem, message: error.message };
    throw error;
  }
  throw new Error('It was not refused');
}
