// Searches for a fast script in each style, and writes it to scripts.json. Run it after a course or the movement has changed:
// npx tsx tests/sim/modes/time-trial/find-scripts.ts rink

import { writeFileSync } from 'node:fs';
import { Attempt } from '../../../../src/app/time-trial/attempt.ts';
import { loadCourse } from '../../../../src/level/arenas/courses.ts';
import { createCommands } from '../../../../src/sim/command.ts';
import { toUnits } from '../../../../src/sim/math/fixed.ts';
import { Vector } from '../../../../src/sim/math/vector.ts';
import { hasFinished } from '../../../../src/sim/modes/time-trial/index.ts';
import { step } from '../../../../src/sim/step.ts';
import { Phase } from '../../../../src/sim/world.ts';
import { SCRIPTS, SCRIPTS_FILE, STYLES, TICKS_PER_MOVE, writeMove } from './script.ts';

const BEAM_WIDTH = 40;
const LONGEST_SCRIPT = 200;

const [name] = process.argv.slice(2);
const { physics } = loadCourse(name);
const gates = physics.data.gates.map((gate) => new Vector().setPoint(gate));
const commands = createCommands();
const toward = new Vector();

/** Roughly the map units still to go, half a second from now. */
function distanceLeft({ trial, players: [{ position, velocity }] }) {
  const [next, ...later] = gates.slice(trial.gatesPassed);
  const distance = toward.copy(next).subtract(position).normalize();
  const legs = later.reduce((sum, gate, at) => sum + gate.distanceTo(later[at - 1] ?? next), 0);
  return toUnits(distance + legs - velocity.along(toward) / 2) + 100 * later.length;
}

function search(letters) {
  const { world } = new Attempt(name, 'Scripted');
  const [runner] = world.players;
  let beam = [{ script: '', words: world.words.slice() }];
  const reached = new Set();
  while (beam.length > 0 && beam[0].script.length < LONGEST_SCRIPT) {
    const tried = new Map();
    for (const { script, words } of beam) {
      for (const letter of letters) {
        world.words.set(words);
        for (let tick = 0; tick < TICKS_PER_MOVE; tick++) {
          writeMove(letter, tick, runner, commands[0]);
          step(world, commands);
        }
        if (hasFinished(world)) return { script: script + letter, ticks: world.trial.ticks };
        if (world.game.phase !== Phase.Play) continue;
        // One of each kind, or the beam would fill with copies of its best, and could circle in a corner.
        const { position, velocity } = runner;
        const kind =
          [position.x / 40, position.y / 40, position.z / 60, velocity.x / 120, velocity.y / 120]
            .map((each) => Math.round(toUnits(each)))
            .join() + world.trial.gatesPassed;
        const left = distanceLeft(world);
        if (!reached.has(kind) && !(tried.get(kind)?.left <= left))
          tried.set(kind, { kind, script: script + letter, words: world.words.slice(), left });
      }
    }
    beam = [...tried.values()].sort((a, b) => a.left - b.left).slice(0, BEAM_WIDTH);
    for (const { kind } of beam) reached.add(kind);
  }
  throw new Error(`no script finishes ${name} with the moves ${letters}`);
}

for (const [style, letters] of Object.entries(STYLES)) {
  const { script, ticks } = search(letters);
  SCRIPTS[name] = { ...SCRIPTS[name], [style]: script };
  console.log(`${name} ${style}: ${(ticks / 60).toFixed(2)} s`);
}
writeFileSync(SCRIPTS_FILE, `${JSON.stringify(SCRIPTS, null, 2)}\n`);
