// A scripted runner. It makes five choices a second, each one letter of its script, with the keys that a person has.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Attempt } from '../../../../src/app/time-trial/attempt.ts';
import { Button, FULL_MOVE } from '../../../../src/sim/command.ts';
import { angleOf, degrees } from '../../../../src/sim/math/angle.ts';
import { toUnits } from '../../../../src/sim/math/fixed.ts';

export const TICKS_PER_MOVE = 12;
/** A strafe jump looks this much wider than the best angle, as a person's does. */
const STRAFE_ERROR_DEGREES = 12;

const run =
  (turn, buttons = 0) =>
  () => ({ forward: 1, turn, buttons });
const steer = (right, buttons) => () => ({ forward: right ? 0 : 1, right, buttons });
const diveHop = (tick) => ({ forward: 1, buttons: tick < 4 ? Button.Slide : Button.Jump });
const strafe = (side) => (_, speed) => {
  const best = (Math.acos(Math.min(1, 315 / speed)) * 180) / Math.PI;
  return { forward: 1, right: -side, turn: side * (best + STRAFE_ERROR_DEGREES - 45), buttons: Button.Jump };
};

/** `turn` is how many degrees to the left of its travel the runner looks. */
const MOVES = {
  w: run(0),
  l: run(6),
  r: run(-6),
  L: run(25),
  R: run(-25),
  j: run(0, Button.Jump),
  s: steer(0, Button.Slide),
  '(': steer(-1, Button.Slide),
  ')': steer(1, Button.Slide),
  d: diveHop,
  '<': steer(-1, Button.Jump),
  '>': steer(1, Button.Jump),
  '[': strafe(1),
  ']': strafe(-1),
};

/** The moves of each style. Only a hop or a strafe has both the slide and the jump. */
export const STYLES = { run: 'wlrLRj', slide: 'wlrLRs()', hop: 'wlrLRjs()d<>', strafe: 'wlrLRjs()d<>[]' };

export function writeMove(letter, tick, runner, command) {
  const speed = toUnits(runner.velocity.flatLength());
  const { forward, right = 0, turn = 0, buttons } = MOVES[letter](tick, speed);
  const travel = speed > 1 ? angleOf(runner.velocity.x, runner.velocity.y) : runner.yaw;
  command.forward = forward * FULL_MOVE;
  command.right = right * FULL_MOVE;
  command.buttons = buttons;
  command.yaw = travel + degrees(Math.round(turn)) - runner.yawOffset;
}

/** Plays a script to the finish, after `idleTicks` of standing still, and returns the run's file. */
export function recordScript(course, script, runner = 'Scripted', idleTicks = 0, onCommand = (_) => {}) {
  const attempt = new Attempt(course, runner);
  for (let tick = 0; tick < idleTicks; tick++) attempt.advance();
  for (let tick = 0; tick < script.length * TICKS_PER_MOVE && attempt.state !== 'finished'; tick++) {
    const letter = script[Math.floor(tick / TICKS_PER_MOVE)];
    writeMove(letter, tick % TICKS_PER_MOVE, attempt.world.players[0], attempt.command);
    onCommand(attempt.command);
    attempt.advance();
  }
  return attempt.toBytes();
}

export const SCRIPTS_FILE = join(import.meta.dirname, 'scripts.json');
export const SCRIPTS = JSON.parse(readFileSync(SCRIPTS_FILE, 'utf8'));
