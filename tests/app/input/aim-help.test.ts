import { describe, expect, it } from 'vitest';
import { aimOptionsFor } from '../../../src/app/input/aim-help.ts';
import { InputState } from '../../../src/app/input/input-state.ts';
import { parseSettings } from '../../../src/app/settings/settings.ts';
import { Status } from '../../../src/sim/body.ts';
import { createCommands } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { turnView } from '../../../src/sim/game/controls.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { randomBelow, randomStateFor } from '../../../src/sim/math/hash.ts';
import { box, floor, inMode, REST } from '../../sim/stage.ts';
import { watched } from '../../view/viewer.ts';

const DEFAULTS = parseSettings({}, { name: 'Ana', reducedMotion: false });
const FRAME_MS = 1000 / 60;
/** The camera is over the right shoulder, and above the head. */
const UNDER_CROSSHAIR = [500, -20, REST];
const DIP = degrees(-4.5);

/** Seat 0 played through its input, looking along +X at an enemy who faces it. */
function duel({ device = 'touch', settings = {}, brushes = [], at = UNDER_CROSSHAIR, mode = 'freeze' } = {}) {
  const scene = watched({ brushes: [floor(), ...brushes] }, {}, undefined, inMode(mode));
  const enemy = scene.put(1, at);
  enemy.yawOffset = degrees(180);
  const input = new InputState();
  const [command] = createCommands();
  const sent = [];
  input.pitch = DIP;
  function play(ticks, enemyCommand = {}, eachFrame = () => {}) {
    for (let tick = 0; tick < ticks; tick++) {
      eachFrame();
      input.takeCommand(command);
      scene.view.aimer.aim(0, command, scene.world.game.tick);
      sent.push([command.yaw, command.pitch, command.buttons]);
      scene.run(1, [command, enemyCommand]);
      scene.view.recordPredicted(scene.world);
      Object.assign(scene.frame, { yaw: input.yaw, pitch: input.pitch });
      scene.draw();
      input.helpAim(scene.view, aimOptionsFor(device, { ...DEFAULTS, ...settings }), FRAME_MS);
    }
  }
  play(1);
  const count = (kind) => scene.eventsOf(kind).length;
  return { ...scene, enemy, input, play, sent, count };
}

function shareOfTurn({ input }) {
  input.turn(1, 0);
  return -input.yaw / degrees(1);
}

describe('aim help', () => {
  it.each([
    ['touch', {}, true, true],
    ['touch', { autoFire: false }, true, false],
    ['touch', { aimHelp: false }, false, false],
    ['gamepad', {}, true, false],
    ['keyboard', {}, false, false],
    ['keyboard', { trackpadAimHelp: true }, true, false],
  ])('on %s with %j: slows %s, fires %s', (device, settings, slows, fires) => {
    const scene = duel({ device, settings });
    scene.play(60);
    expect(scene.count(EventKind.Hurt)).toBe(Number(fires));
    expect(shareOfTurn(scene) < 0.8).toBe(slows);
  });

  it('follows a part of an enemy who crosses, but not for a player who is idle', () => {
    const turnAfter = (eachFrame) => {
      const scene = duel({ device: 'gamepad' });
      scene.play(20, { right: 127 }, () => eachFrame(scene.input));
      const { x, y } = scene.enemy.position;
      return scene.input.yaw / degrees((Math.atan2(y, x) * 180) / Math.PI + 2.3);
    };
    const share = turnAfter((input) => input.turn(0, 1e-6));
    expect([share > 0.15, share < 0.7]).toEqual([true, true]);
    expect(turnAfter(() => {})).toBe(0);
  });

  it('ignores teammates and ice', () => {
    for (const [seat, status] of [
      [2, Status.Alive],
      [1, Status.Frozen],
    ]) {
      const scene = duel({ at: [0, 900, REST] });
      scene.put(seat, UNDER_CROSSHAIR, status);
      scene.play(60);
      expect([scene.view.crosshair.seat, scene.count(EventKind.Beam)]).toEqual([seat, 0]);
      expect(shareOfTurn(scene)).toBeCloseTo(1, 2);
    }
  });

  it('sends the same commands whether or not an enemy is behind a wall, wherever they move', () => {
    const dice = { random: randomStateFor(28) };
    for (let trial = 0; trial < 12; trial++) {
      const x = [16, 60, 300][trial % 3];
      const hidden = [x + 20 + randomBelow(dice, 200) * (trial % 2), randomBelow(dice, 80) - 60, REST];
      const walk = { right: randomBelow(dice, 255) - 127, forward: randomBelow(dice, 128) };
      const [near, away] = [hidden, [x + 20, 2500, REST]].map((at) => {
        const scene = duel({ brushes: [box([x, -3000, 0], [x + 4, 3000, 400])], at });
        scene.play(40, walk, () => scene.input.turn(0.05, 0.01));
        return [scene.sent, scene.input.aimHelp.isInReach];
      });
      expect(near).toEqual(away);
    }
  });

  it.each([
    ['only the camera', box([40, -8, 0], [44, 200, 400])],
    ['only the eye', box([40, -200, 0], [44, -12, 400])],
  ])('does nothing for an enemy whom %s can see', (_, cover) => {
    const scene = duel({ brushes: [cover] });
    scene.play(60);
    expect([scene.count(EventKind.Beam), shareOfTurn(scene)]).toEqual([0, expect.closeTo(1, 2)]);
  });

  it('lets go on the frame that an enemy reaches cover', () => {
    const scene = duel({ device: 'gamepad', brushes: [box([440, 0, 0], [450, 900, 400])] });
    scene.play(15, { right: 127 });
    const { turnShare, following } = scene.input.aimHelp;
    expect([scene.bodies[1].position.y > 5, turnShare, following]).toEqual([true, 1, { right: 0, up: 0 }]);
  });

  it('turns the beam into a tag within reach, by itself or by its button, again and again', () => {
    for (const autoFire of [true, false]) {
      const scene = duel({
        settings: { autoFire },
        at: [40, 0, REST],
        brushes: [box([56, -99, 0], [99, 99, 99])],
      });
      if (!autoFire) scene.input.press('Touch', 'beam');
      scene.play(70);
      expect([scene.count(EventKind.Beam), scene.count(EventKind.Tag) > 1]).toEqual([0, true]);
    }
  });

  it("holds its fire while closing on an enemy's back, and then freezes them with a tag", () => {
    const scene = duel({ at: [420, -20, REST] });
    turnView(scene.enemy, 0);
    scene.input.setStick('touch', 1, 0);
    scene.play(30);
    expect(scene.view.crosshair.seat).toBe(1);
    scene.play(50);
    expect([scene.count(EventKind.Beam), scene.enemy.status]).toEqual([0, Status.Frozen]);
  });

  it('fires at a near back that it is not gaining on', () => {
    const scene = duel({ at: [200, -20, REST] });
    turnView(scene.enemy, 0);
    scene.input.pitch = degrees(-8);
    scene.input.setStick('touch', 1, 0);
    scene.play(30, { forward: 127 });
    expect(scene.count(EventKind.Hurt)).toBe(1);
  });

  it('leaves the cooldown to a player who taps for a snowball', () => {
    const scene = duel();
    scene.player.attackCooldown = 10;
    for (const ticks of [25, 5]) {
      scene.input.press('Touch', 'snowball');
      scene.input.release('Touch');
      scene.play(ticks);
    }
    expect([scene.count(EventKind.Beam), scene.count(EventKind.Throw)]).toEqual([0, 1]);
  });

  it('throws nothing by itself where there are no beams', () => {
    const scene = duel({ mode: 'snowball-fight' });
    scene.play(60);
    expect(scene.count(EventKind.Throw)).toBe(0);
  });

  it('stops firing when the page draws no more', () => {
    const { input, play, player } = duel({ settings: { autoFire: true } });
    const [command] = createCommands();
    play(60, {}, () => {
      player.attackCooldown = 0;
    });
    input.releaseAll();
    input.takeCommand(command);
    expect(command.buttons).toBe(0);
  });
});
