// A match in play on a small level. Seats are people who stand still, unless they are handed to bots.

import { fullWarmth, Status } from '../../../src/sim/body.ts';
import { BotSkill } from '../../../src/sim/bots/skill.ts';
import { pointInUnits } from '../../../src/sim/collision/box.ts';
import { compileLevel } from '../../../src/sim/collision/compile.ts';
import { createCommands, ROW_WORDS } from '../../../src/sim/command.ts';
import { turnView } from '../../../src/sim/game/controls.ts';
import { placeBody } from '../../../src/sim/game/spawn.ts';
import { Match } from '../../../src/sim/match.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { toUnits } from '../../../src/sim/math/fixed.ts';
import { modeNumber } from '../../../src/sim/modes/index.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { Phase } from '../../../src/sim/world.ts';
import { box, levelData, REST, SPAWN_Y, vector } from '../stage.ts';

export const yard = () => box([-900, -500, -64], [900, 500, 0]);

/** The survey starts from `start`, where team 0 spawns. Team 1 spawns out of sight and out of reach. */
export function levelOf(parts = {}, start = [-300, 0, REST]) {
  const spawns = [
    { position: pointInUnits(start), yaw: 0, team: 0 },
    { position: pointInUnits([0, -SPAWN_Y, REST]), yaw: 0, team: 1 },
  ];
  const post = box([-9, -SPAWN_Y - 9, -64], [9, -SPAWN_Y + 9, 0]);
  return compileLevel(levelData({ ...parts, brushes: [...(parts.brushes ?? [yard()]), post], spawns }));
}

export function course(level, rules = {}, seed = 1) {
  const match = new Match(
    level,
    createRules({ mode: modeNumber('classic'), teamSize: 2, botSkill: BotSkill.Normal, ...rules }),
    seed,
  );
  const { world } = match;
  const people = new Int32Array(ROW_WORDS);
  const words = new Int32Array(ROW_WORDS);
  const events = [];
  Object.assign(world.game, { phase: Phase.Play, ticksLeft: world.rules.roundTicks, round: 1 });

  function put(seat, position, { status = Status.Alive, facing = 0 } = {}) {
    const player = world.players[seat];
    placeBody(player, vector(position));
    turnView(player, degrees(facing));
    Object.assign(player, {
      status,
      statusTicks: 0,
      protectionTicks: 0,
      warmth: fullWarmth(world.rules, seat),
    });
    return player;
  }

  function run(ticks, bots, afterTick = (_tick) => {}) {
    const humans = bots.reduce((mask, seat) => mask & ~(1 << seat), 0xff);
    for (let tick = 0; tick < ticks; tick++) {
      words.set(people);
      match.step(words, humans);
      for (let at = 0; at < world.events.count; at++) {
        const { kind, seat, other, value } = world.events.at(at);
        events.push({ kind, seat, other, value, tick: world.game.tick });
      }
      if (afterTick(tick) === true) return;
    }
  }

  put(0, world.level.data.spawns[0].position.map(toUnits));
  const eventsOf = (kind) => events.filter((event) => event.kind === kind);
  for (let seat = 1; seat < 2 * world.rules.teamSize; seat++)
    put(seat, [seat * 60 - 240, SPAWN_Y + 200, REST]);
  return { match, world, people: createCommands(people), put, run, eventsOf };
}
