// A seeded walk through a level, with the page's loop: ticks at 60 a second, frames at their own rate,
// and commands that run some ticks after they are read.

import { boxOf, Status } from '../../../src/sim/body.ts';
import { Box, POINT_BOX } from '../../../src/sim/collision/box.ts';
import { canSee, isBlocked, sweep, sweepAlsoBody } from '../../../src/sim/collision/sweep.ts';
import { Trace } from '../../../src/sim/collision/trace.ts';
import { Button, createCommands } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { placeBody } from '../../../src/sim/game/spawn.ts';
import { Mask } from '../../../src/sim/level-data.ts';
import { wrapAngle } from '../../../src/sim/math/angle.ts';
import { clamp, WHOLE } from '../../../src/sim/math/fixed.ts';
import { randomBelow, randomStateFor } from '../../../src/sim/math/hash.ts';
import { Vector } from '../../../src/sim/math/vector.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { createWorld, step } from '../../../src/sim/step.ts';
import { Vec3 } from '../../../src/view/math/vec3.ts';
import { viewerOf } from '../viewer.ts';

/** Holds the corners of the near plane. */
const LENS_BOX = Box.inUnits([-5, -5, -5], [5, 5, 5]);
const TICKS_PER_PLACE = 150;
const RULES = createRules({ teamSize: 4, warmupTicks: 36_000, beamDamage: 0, beamRefireTicks: 6 });

const trace = new Trace();
const fixed = (point) => point.toFixed(new Vector());

/** Puts the walker on some floor in the level, indoors too, so that a short walk sees much of it. */
function dropSomewhere(world, { min, max }, between) {
  const [player] = world.players;
  for (;;) {
    const spot = fixed(new Vec3(between(min[0], max[0]), between(min[1], max[1]), between(0, 400)));
    if (isBlocked(world, trace, spot, boxOf(player), Mask.Movement)) continue;
    sweep(
      world,
      trace,
      spot,
      new Vector().set(spot.x, spot.y, spot.z - (600 << 10)),
      boxOf(player),
      Mask.Movement,
    );
    if (trace.fraction < WHOLE) return placeBody(player, trace.position);
  }
}

/** What the middle pixel shows, found without the view's own crosshair. */
function pointUnderCrosshair(world, lens, bodies) {
  const far = new Vec3().copy(lens.position).addScaled(lens.forward, 8000);
  sweep(world, trace, fixed(lens.position), fixed(far), POINT_BOX, Mask.Sight);
  for (const { player, position, isAlive } of bodies.slice(1)) {
    if (isAlive) sweepAlsoBody(trace, fixed(position), boxOf(player), player.seat);
  }
  if (trace.fraction === WHOLE) return undefined;
  return { point: new Vec3().setFixed(trace.position), normal: new Vec3().setRatio(trace.normal) };
}

/** Within half a unit of where its face ends, so that a hair to one side there is nothing to land on. */
function isOnAnEdge(world, point, normal) {
  const across = new Vec3().setCross(normal, new Vec3(0.6, 0.8, 0.01)).normalize();
  return [across, new Vec3().setCross(normal, across)].some((axis) =>
    [-0.7, 0.7].some((side) => {
      const beside = new Vec3().copy(point).addScaled(axis, side);
      sweep(world, trace, fixed(beside), fixed(beside.addScaled(normal, -0.5)), POINT_BOX, Mask.Shot, 0);
      return trace.fraction === WHOLE;
    }),
  );
}

/** Returns nothing for a shot with no clear line to the face, or at something nearer than the aim may be. */
function measureShot(world, beam, { point, normal, forward }) {
  const eye = new Vec3().setFixed(beam.position);
  const line = new Vec3().copy(point).subtract(eye);
  if (line.dot(forward) < 32 || line.dot(normal) >= 0) return undefined;
  sweep(world, trace, beam.position, fixed(point), POINT_BOX, Mask.Shot, 0);
  if (new Vec3().setFixed(trace.position).distanceTo(point) > 0.5) return undefined;
  const distance = line.length();
  const end = new Vec3().setFixed(beam.end);
  const flown = new Vec3().copy(end).subtract(eye).normalize();
  return {
    distance,
    /** The sine of the angle at which the line meets the surface. */
    steepness: -line.dot(normal) / distance,
    isOnAnEdge: isOnAnEdge(world, point, normal),
    missedBy: end.distanceTo(point),
    passedWithin: new Vec3().setCross(line, flown).length(),
  };
}

export function walk(level, { seed, seconds, framesPerSecond, inputDelay, settings = {} }) {
  const source = { random: randomStateFor(seed) };
  const between = (low, high) => low + randomBelow(source, high - low + 1);
  const world = createWorld(level.physics, RULES, seed);
  const [player] = world.players;
  const viewer = viewerOf(world, settings);
  const { view, frame, lens, bodies } = viewer;
  const keys = { forward: 0, right: 0, buttons: 0 };
  const queue = Array.from({ length: inputDelay }, () => ({ commands: createCommands() }));
  const found = { frames: 0, framesPushedIn: 0, inWall: [], behindWall: [], shots: [] };

  function runTick() {
    if (world.game.tick % TICKS_PER_PLACE === 0 && player.status === Status.Alive) {
      dropSomewhere(world, level.scenery, between);
    }
    if (between(0, 14) === 0) {
      Object.assign(keys, { forward: between(-1, 1) * 127, right: between(-1, 1) * 127 });
      keys.buttons = [0, 0, Button.Jump, Button.Slide][between(0, 3)];
    }
    const commands = createCommands();
    Object.assign(commands[0], keys, {
      buttons: keys.buttons | Button.Beam,
      yaw: frame.yaw,
      pitch: frame.pitch,
    });
    view.aimer.aim(0, commands[0], world.game.tick + inputDelay);
    const isSettled = found.frames > 0 && drawnWarps === player.warps;
    queue.push({ commands, seen: isSettled && seen, warps: player.warps });
    const due = queue.shift();
    const warps = player.warps;
    step(world, due.commands);
    view.recordPredicted(world);
    for (let at = 0; at < world.events.count && due.seen && due.warps === warps; at++) {
      const shot =
        world.events.at(at).kind === EventKind.Beam && measureShot(world, world.events.at(at), due.seen);
      if (shot) found.shots.push(shot);
    }
  }

  function moveMouse() {
    const isFlick = between(0, framesPerSecond / 3) === 0;
    const reach = isFlick ? 30_000 : Math.round(50_000 / framesPerSecond);
    frame.yaw = wrapAngle(frame.yaw + between(-reach, reach));
    const pitch = isFlick && between(0, 1) ? between(-1500, 500) : frame.pitch + between(-reach, reach) / 2;
    frame.pitch = clamp(Math.round(pitch), -16_384, 16_384);
    if (between(0, framesPerSecond * 3) === 0) viewer.settings.leftShoulder = !viewer.settings.leftShoulder;
  }

  function checkCamera() {
    const camera = fixed(lens.position);
    const head = fixed(view.director.shoulder.head);
    const where = `tick ${world.game.tick}`;
    if (isBlocked(world, trace, camera, LENS_BOX, Mask.Sight)) found.inWall.push(where);
    const isSeen = canSee(world, trace, head, camera) && canSee(world, trace, player.position, head);
    if (!isSeen) found.behindWall.push(where);
    if (view.director.shoulder.offset.y < 70) found.framesPushedIn++;
  }

  let seen;
  let drawnWarps;
  for (; found.frames < seconds * framesPerSecond; found.frames++) {
    const ticks = (found.frames * 60) / framesPerSecond;
    while (world.game.tick < Math.floor(ticks)) runTick();
    moveMouse();
    viewer.draw(1 / framesPerSecond, ticks % 1);
    checkCamera();
    const hit = pointUnderCrosshair(world, lens, bodies);
    seen = hit && { ...hit, forward: new Vec3().copy(lens.forward) };
    drawnWarps = player.warps;
  }
  return found;
}
