// A match as the view sees it, with no renderer.

import { expect } from 'vitest';
import { createFrame } from '../../src/view/frame.ts';
import { MatchPresenter } from '../../src/view/match-presenter.ts';
import { DEFAULT_VIEW_SETTINGS } from '../../src/view/settings.ts';
import { REST, stage } from '../sim/stage.ts';

export const triple = ({ x, y, z }) => [x, y, z];
export const near = (point, digits = 1) => point.map((part) => expect.closeTo(part, digits));

export function viewerOf(world, changes = {}) {
  const view = new MatchPresenter(world);
  view.reset(world, world);
  const frame = { ...createFrame(), camera: 'play' };
  const settings = { ...DEFAULT_VIEW_SETTINGS, ...changes };
  function draw(seconds = 1 / 60, fraction = 1) {
    frame.fraction = fraction;
    view.placeCamera(frame, settings, seconds);
  }
  return { view, frame, settings, draw, lens: view.director.lens, bodies: view.timeline.bodies };
}

/** Seat 0 at rest on a small level, facing +X, and a frame drawn after each tick that is played. */
export function watched(parts = {}, settings = {}, position = [0, 0, REST], rules = {}) {
  const scene = stage(parts, rules);
  const player = scene.put(0, position);
  player.yawOffset = 0;
  scene.run(1);
  const viewer = viewerOf(scene.world, settings);
  viewer.draw();
  function play(ticks, command = {}, afterFrame = () => {}) {
    Object.assign(viewer.frame, { yaw: command.yaw ?? 0, pitch: command.pitch ?? 0 });
    scene.run(ticks, [command], () => {
      viewer.view.recordPredicted(scene.world);
      viewer.draw();
      afterFrame();
    });
  }
  return { ...scene, ...viewer, player, play };
}
