// `npm run golden` records the golden replays that the current simulation version lacks. It replaces none.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { Recorder } from '../../src/api/replay.ts';
import { ARENA_NAMES, loadArena } from '../../src/level/arenas/index.ts';
import { ATTACK_BUTTONS, Button, createCommands, ROW_WORDS } from '../../src/sim/command.ts';
import { Match } from '../../src/sim/match.ts';
import { angleOf, wrapAngle } from '../../src/sim/math/angle.ts';
import { seconds, toUnits, units } from '../../src/sim/math/fixed.ts';
import { randomBelow } from '../../src/sim/math/hash.ts';
import { Vector } from '../../src/sim/math/vector.ts';
import { modeNumber } from '../../src/sim/modes/index.ts';
import { createRules } from '../../src/sim/rules.ts';
import { loadFiles } from '../level/quake/build-map.ts';
import { fidget } from '../replay/matches.ts';
import { goldenFolder, goldenPath, YARD } from './golden.ts';
import { buildYard } from './yard.ts';

const TICKS = seconds(90);
const BRISK = { teamSize: 4, warmupTicks: seconds(2), roundTicks: seconds(40) };
/** Any other arena is played in `freeze`. */
const ARENA_MODES = { floes: 'classic', rink: 'fish' };
/** Where the usual seed gives a match that lacks an event which the test asks for. */
const ARENA_SEEDS = { glacier: 5 };
const rulesFor = (arena) => createRules({ ...BRISK, mode: modeNumber(ARENA_MODES[arena] ?? 'freeze') });
/** For the yard: what the defaults would not reach in so short a match. */
const HASTY_RULES = createRules({
  ...BRISK,
  mode: modeNumber('fish'),
  handicap1: 50,
  friendlyFire: 1,
  breathTicks: seconds(0.5),
  meltTicks: seconds(8),
  roundTicks: seconds(25),
  scoreLimit: 1,
  rematchTicks: seconds(3),
});
const NAMES = ['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo'];

/** Aims an attack near any seat and claims it, so that claims are both honoured and refused. */
function claimSomeone({ players }, seat, command, dice) {
  const claimSeat = randomBelow(dice, players.length);
  const { position, yawOffset } = players[seat];
  const line = new Vector().copy(players[claimSeat].position).subtract(position);
  line.y += units(randomBelow(dice, 400) - 200);
  // Only when the attack will fire, since a claim on every tick would make the files large.
  const isAttack = command.buttons & ATTACK_BUTTONS && Number(players[seat].attackCooldown <= 1);
  Object.assign(command, {
    aimYawOffset: isAttack && wrapAngle(angleOf(line.x, line.y) - command.yaw - yawOffset),
    aimPitchOffset: isAttack && wrapAngle(angleOf(line.flatLength(), line.z) - command.pitch),
    claimSeat: isAttack && claimSeat,
    claimDistance: isAttack && Math.floor(toUnits(line.length())),
  });
}

/** People fidget for the first half, to do what bots never do. Then bots take over, from a snapshot. */
function record(level, rules, seed, peopleCount) {
  const match = new Match(level.physics, rules, seed);
  const recorder = new Recorder({ level, rules, seed, names: { ...NAMES.slice(0, peopleCount) } });
  const words = new Int32Array(ROW_WORDS);
  const people = createCommands(words).slice(0, peopleCount);
  const dice = { random: seed };
  for (let tick = 0; tick < TICKS; tick++) {
    if (tick === TICKS / 2) {
      recorder.setNames({});
      recorder.startSegment(match.world, 'rejoin');
    }
    for (const [seat, command] of people.entries()) {
      fidget(command, dice);
      claimSomeone(match.world, seat, command, dice);
      Object.assign(command, { call: tick % 50 === seat ? (tick >> 4) % 7 : 0, outfit: seat + 1 });
    }
    if (tick === seconds(20)) people[0].buttons = Button.Respawn;
    match.step(words, tick < TICKS / 2 ? (1 << peopleCount) - 1 : 0);
    recorder.recordTick(match.world, words);
  }
  console.info(`${level.name} ends on the checksum ${match.world.checksum()}`);
  return recorder.toBytes();
}

function writeIfMissing(path, make) {
  const isKept = existsSync(path);
  if (!isKept) writeFileSync(path, make(), { flag: 'wx' });
  console.info(`${relative('.', path)}: ${isKept ? 'kept as it is' : 'written'}`);
}

mkdirSync(goldenFolder(), { recursive: true });
for (const [at, arena] of ARENA_NAMES.entries()) {
  const seed = ARENA_SEEDS[arena] ?? at;
  writeIfMissing(goldenPath(arena), () => record(loadArena(arena), rulesFor(arena), seed, 2));
}
const yardMap = `${goldenFolder()}${YARD}.bsp`;
writeIfMissing(yardMap, buildYard);
const { level: yard } = loadFiles({ [`${YARD}.bsp`]: readFileSync(yardMap) }, YARD);
writeIfMissing(goldenPath(YARD), () => record(yard, HASTY_RULES, 1, NAMES.length));
