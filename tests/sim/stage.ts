// Small levels and a world to play on them, all in map units.

import { Status } from '../../src/sim/body.ts';
import { pointInUnits } from '../../src/sim/collision/box.ts';
import { compileLevel } from '../../src/sim/collision/compile.ts';
import { boxBrush, convexBrush } from '../../src/sim/collision/convex.ts';
import { COMMAND_FIELDS, createCommands } from '../../src/sim/command.ts';
import { placeBody } from '../../src/sim/game/spawn.ts';
import { Contents } from '../../src/sim/level-data.ts';
import { toUnits, units } from '../../src/sim/math/fixed.ts';
import { Vector } from '../../src/sim/math/vector.ts';
import { modeNumber } from '../../src/sim/modes/index.ts';
import { createRules } from '../../src/sim/rules.ts';
import { createWorld, step } from '../../src/sim/step.ts';
import { Phase } from '../../src/sim/world.ts';

/** The height of the centre of a body that rests on z = 0. */
export const REST = 24.125;
export const FORWARD = { forward: 127 };

export const inMode = (name) => ({ mode: modeNumber(name) });
export const vector = (point) => new Vector().setPoint(pointInUnits(point));
export const inUnits = (value) => value.toPoint().map(toUnits);
export const speedOf = (body) => toUnits(body.velocity.flatLength());

export function box(min, max, contents = Contents.Solid, surface = 0) {
  return boxBrush(pointInUnits(min), pointInUnits(max), contents, surface);
}

export function floor(surface = 0) {
  return box([-20_000, -20_000, -64], [20_000, 20_000, 0], Contents.Solid, surface);
}

/** A wedge that rises toward +X from (x, z). */
export function ramp(x, length, height, { z = 0, surface = 0 } = {}) {
  const side = (y) => [
    [x, y, z],
    [x + length, y, z],
    [x + length, y, z + height],
  ];
  return convexBrush([...side(-2000), ...side(2000)].map(pointInUnits), Contents.Solid, surface);
}

export function terrain(cells, cellSize, heightAt, surface = 0) {
  const low = (-cells * cellSize) / 2;
  const heights = Array.from({ length: (cells + 1) ** 2 }, (_, at) =>
    units(heightAt(low + (at % (cells + 1)) * cellSize, low + Math.floor(at / (cells + 1)) * cellSize)),
  );
  return {
    origin: pointInUnits([low, low, -3000]),
    cellSize: units(cellSize),
    columns: cells,
    rows: cells,
    heights,
    surfaces: Array(cells * cells).fill(surface),
  };
}

/** Everyone starts on a far-off pad, out of the way. */
export const SPAWN_Y = 30_000;

export function levelData(parts = {}) {
  const pad = box([-500, SPAWN_Y - 500, -64], [500, SPAWN_Y + 500, 0]);
  const spawns = [0, 1].map((team) => ({
    position: pointInUnits([team ? 300 : -300, SPAWN_Y, REST]),
    yaw: 0,
    team,
  }));
  const empty = { facets: [], terrains: [], movers: [], triggers: [], gravity: 0 };
  return { ...empty, spawns, ...parts, brushes: [...(parts.brushes ?? [floor()]), pad] };
}

/** A round in play, with spawn protection over. The mode is `classic` unless the rules name another. */
export function stage(parts = {}, rules = {}) {
  const world = createWorld(
    compileLevel(levelData(parts)),
    createRules({ ...inMode('classic'), teamSize: 2, ...rules }),
    1,
  );
  const commands = createCommands();
  const events = [];
  Object.assign(world.game, { phase: Phase.Play, ticksLeft: world.rules.roundTicks, round: 1 });
  for (const player of world.players) player.protectionTicks = 0;

  /** Runs ticks with these commands by seat, calling `afterTick` after each. */
  function run(ticks, bySeat = {}, afterTick = () => {}) {
    commands.forEach((command, seat) => {
      for (const { name } of COMMAND_FIELDS) command[name] = bySeat[seat]?.[name] ?? 0;
    });
    for (let tick = 0; tick < ticks; tick++) {
      step(world, commands);
      for (let at = 0; at < world.events.count; at++) {
        const { kind, seat, other, value } = world.events.at(at);
        events.push({ kind, seat, other, value });
      }
      afterTick(tick);
    }
  }

  function put(seat, position, status = Status.Alive) {
    const player = world.players[seat];
    placeBody(player, vector(position));
    player.status = status;
    player.statusTicks = 0;
    return player;
  }

  function runUntil(isDone, bySeat = {}, limit = 20_000) {
    for (let ticks = 1; ticks <= limit; ticks++) {
      run(1, bySeat);
      if (isDone()) return ticks;
    }
    throw new Error(`still not done after ${limit} ticks`);
  }

  return { world, run, runUntil, put, eventsOf: (kind) => events.filter((event) => event.kind === kind) };
}

/** Seat 0 at rest at a place, and ways to play it alone. */
export function solo(parts = {}, position = [0, 0, REST], rules = {}) {
  const scene = stage(parts, rules);
  const player = scene.put(0, position);
  scene.run(1);
  return {
    ...scene,
    player,
    play: (ticks, command = {}, afterTick = undefined) => scene.run(ticks, [command], afterTick),
    playUntil: (isDone, command = {}) => scene.runUntil(isDone, [command]),
  };
}
