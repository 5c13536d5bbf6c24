import { Status } from '../../../src/sim/body.ts';
import { pointInUnits } from '../../../src/sim/collision/box.ts';
import { createCommands, FULL_MOVE } from '../../../src/sim/command.ts';
import { readCommand } from '../../../src/sim/game/controls.ts';
import { placeBody } from '../../../src/sim/game/spawn.ts';
import { angleOf } from '../../../src/sim/math/angle.ts';
import { seconds, toUnits, units } from '../../../src/sim/math/fixed.ts';
import { Vector } from '../../../src/sim/math/vector.ts';
import { movePlayer } from '../../../src/sim/movement/move.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { createWorld } from '../../../src/sim/step.ts';

/** One player alone in a level, moved by the real movement code. Lengths are map units, at the feet. */
export function walkerIn({ physics }) {
  const world = createWorld(physics, createRules(), 1);
  const [player, ...others] = world.players;
  for (const other of others) other.status = Status.Absent;
  const [command] = createCommands();
  const walker = {
    world,
    player,
    get feet() {
      const [x, y, z] = player.position.toPoint().map(toUnits);
      return [x, y, z - 24];
    },
    stand([x, y, z]) {
      placeBody(player, new Vector().setPoint(pointInUnits([x, y, z + 24])));
      player.yawOffset = 0;
      return walker;
    },
    tick(changes = {}) {
      Object.assign(command, { forward: 0, buttons: 0, yaw: 0 }, changes);
      world.events.clear();
      readCommand(world, player, command);
      movePlayer(world, player, command);
    },
    wait(time) {
      for (let tick = 0; tick < seconds(time); tick++) walker.tick();
      return walker;
    },
    /** Runs straight at each spot in turn. Returns the seconds taken, or Infinity if it is held up. */
    run(spots, buttons = 0) {
      let ticks = 0;
      for (const [x, y] of spots) {
        while (Math.hypot(x - walker.feet[0], y - walker.feet[1]) > 20) {
          const yaw = angleOf(units(x) - player.position.x, units(y) - player.position.y);
          walker.tick({ forward: FULL_MOVE, yaw, buttons });
          if (++ticks > seconds(20)) return Infinity;
        }
      }
      return ticks / seconds(1);
    },
  };
  return walker;
}
