// Plays a script through the page's own keyboard and mouse handlers, one tick a frame.

import { Button } from '../../src/sim/command.ts';
import { recordScript } from '../sim/modes/time-trial/script.ts';

/** For `prepare`. Frames come ten times a second, or as `window.driven.frame` asks once `isDriving` is set. */
export function takeFrames(page) {
  return page.evaluateOnNewDocument(() => {
    let waiting = [];
    let nowMs = 0;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    const driven = {
      isDriving: false,
      isDrawn: false,
      frame() {
        const callbacks = waiting;
        waiting = [];
        nowMs += 1000 / 60 + 1e-7;
        for (const callback of callbacks) callback(nowMs);
      },
    };
    for (const call of ['drawArrays', 'drawElements', 'drawElementsInstanced']) {
      const draw = WebGL2RenderingContext.prototype[call];
      WebGL2RenderingContext.prototype[call] = function (...args) {
        if (driven.isDrawn) draw.apply(this, args);
      };
    }
    setInterval(() => driven.isDriving || driven.frame(), 100);
    Object.assign(window, { driven });
  });
}

/** The keys that are down on each tick of a script, and how far the mouse moves. */
export function inputsOf(course, script) {
  const inputs = [];
  let lastYaw = 0;
  recordScript(course, script, 'Scripted', 0, ({ forward, right, buttons, yaw }) => {
    const keys = {
      KeyW: forward > 0,
      KeyA: right < 0,
      KeyD: right > 0,
      Space: !!(buttons & Button.Jump),
      ShiftLeft: !!(buttons & Button.Slide),
    };
    inputs.push({ keys, counts: ((lastYaw - yaw) * 360) / 65_536 / 0.11 });
    lastYaw = yaw;
  });
  return inputs;
}

/** The mouse must be locked. */
export function drive(page, inputs) {
  return page.evaluate((ticks) => {
    const move = (movementX) =>
      dispatchEvent(Object.assign(new Event('mousemove'), { movementX, movementY: 0 }));
    window.driven.isDriving = true;
    move(0);
    for (const { keys, counts } of ticks) {
      for (const [code, isDown] of Object.entries(keys))
        dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', { code }));
      move(counts);
      window.driven.frame();
    }
  }, inputs);
}
