import { createCommands, FULL_MOVE } from '../../../src/sim/command.ts';
import { placeBody } from '../../../src/sim/game/spawn.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { toUnits, units } from '../../../src/sim/math/fixed.ts';
import { Vector } from '../../../src/sim/math/vector.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { createWorld, step } from '../../../src/sim/step.ts';

/** Puts the first player somewhere in a level, to be walked about. */
export function standIn({ physics }, [x, y, z]) {
  const world = createWorld(physics, createRules({ teamSize: 1, warmupTicks: 0, countdownTicks: 0 }), 1);
  const commands = createCommands();
  for (let tick = 0; tick < 3; tick++) step(world, commands);
  const [player] = world.players;
  placeBody(player, new Vector().set(units(x), units(y), units(z)));
  player.yawOffset = 0;
  const position = () => player.position.toPoint().map(toUnits);
  /** Walks toward a heading in degrees, or without one stands still. Returns each tick's position. */
  const run = (ticks, heading?) => {
    Object.assign(commands[0], {
      forward: heading === undefined ? 0 : FULL_MOVE,
      yaw: degrees(heading ?? 0),
    });
    return Array.from({ length: ticks }, () => {
      step(world, commands);
      return position();
    });
  };
  return { world, player, position, run };
}
