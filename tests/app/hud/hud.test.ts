// @vitest-environment happy-dom
// The HUD is the view's, but it imports styles, which only the tests in this folder can load.
import { expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { Button, Call } from '../../../src/sim/command.ts';
import { resetFish } from '../../../src/sim/modes/fish/play.ts';
import { modeNumber } from '../../../src/sim/modes/index.ts';
import { Hud } from '../../../src/view/hud/hud.ts';
import { box, floor, REST, vector } from '../../sim/stage.ts';
import { watched } from '../../view/viewer.ts';

const WALL = box([200, -500, 0], [220, 500, 300]);
const KEYS = { jump: 'Space', beam: 'Left', snowball: 'Right', tag: 'E', ping: 'C' };

/** Seat 0 is at the origin and faces +X. */
function hudOver(parts = {}, mode = 'freeze') {
  const scene = watched(parts, {}, undefined, { mode: modeNumber(mode) });
  const { view, frame, settings, world } = scene;
  const hud = new Hud();
  hud.widget.show(true);
  const hudFrame = { ...view, frame, keys: KEYS, width: 1280, height: 720, seconds: 1 / 60 };
  function play(ticks, bySeat = {}) {
    scene.run(ticks, bySeat, () => {
      view.recordPredicted(world);
      view.recordConfirmed(world);
      scene.draw();
      view.cameraEffects.apply(view.director, undefined, settings, 16 / 9, 1 / 60);
      for (let cue = view.cues.take(); cue; cue = view.cues.take()) hud.play(hudFrame, cue);
      hud.update(hudFrame, false);
    });
  }
  const shown = (selector) =>
    [...hud.widget.element.querySelectorAll(selector)].filter((each) => !each.closest('[hidden]'));
  const words = (selector) => shown(selector).map(({ textContent }) => textContent);
  return { ...scene, play, shown, words };
}

test("a victim's warmth shows for a while after a hit", () => {
  const { put, play, shown } = hudOver();
  const victim = put(1, [600, 0, REST]);
  play(1);
  expect(shown('.hud-marker .hud-meter')).toEqual([]);
  play(1, [{ buttons: Button.Beam }]);
  const [meter] = shown('.hud-marker .hud-meter');
  expect(Number(meter.style.getPropertyValue('--amount'))).toSatisfy((share) => share > 0 && share < 1);
  expect(victim.status).toBe(Status.Alive);
  play(185);
  expect(shown('.hud-marker .hud-meter')).toEqual([]);
});

test('only a teammate is heard calling for a thaw, even through a wall', () => {
  const { put, play, words } = hudOver({ brushes: [floor(), WALL] });
  put(2, [600, 0, REST], Status.Frozen);
  put(1, [150, 60, REST], Status.Frozen);
  play(1, { 1: { call: Call.Ping } });
  expect(words('.hud-bubble')).toEqual([]);
  play(1, { 2: { call: Call.Ping } });
  expect(words('.hud-bubble')).toEqual(['Thaw me!']);
});

test("an enemy's ping is never shown, and their emote only in plain sight", () => {
  const { put, play, words, shown } = hudOver({ brushes: [floor(), WALL] });
  put(1, [600, 0, REST]);
  put(3, [150, 60, REST]);
  play(1, { 1: { call: Call.Laugh }, 3: { call: Call.Wave } });
  play(1, { 1: { call: Call.Ping } });
  expect([words('.hud-bubble'), shown('.hud-icon-alert')]).toEqual([['Hi!'], []]);
  play(1, [{ call: Call.Ping }]);
  expect(shown('.hud-icon-alert')).toHaveLength(1);
});

test('a thaw that is left is shown slipping back', () => {
  const { put, play, words } = hudOver();
  put(0, [0, 0, REST], Status.Frozen);
  put(2, [60, 0, REST]);
  play(30);
  expect(words('.hud-progress')).toEqual(['Being thawed…']);
  put(2, [600, 0, REST]);
  play(5);
  expect(words('.hud-progress')).toEqual(['Freezing over…']);
});

test('someone cold is shown the way to cocoa', () => {
  const { player, play, shown, words, put } = hudOver({ cocoa: [vector([400, 0, REST]).toPoint()] });
  play(1);
  expect(shown('.hud-icon-mug')).toEqual([]);
  player.warmth = 20;
  play(1);
  expect(shown('.hud-icon-mug')).toHaveLength(1);
  put(0, [400, 0, REST]);
  play(1);
  expect([shown('.hud-icon-mug'), words('.hud-toast .hud-title')]).toEqual([[], ['Cocoa!']]);
});

test('the fish is marked where it lies and on whoever takes it, and its seconds are counted', () => {
  const { world, put, play, words } = hudOver({ fish: [vector([400, 0, REST]).toPoint()] }, 'fish');
  resetFish(world);
  play(1);
  expect(words('.hud-marker[data-mode=fish]')).toEqual(['Grab it!']);
  put(1, [400, 0, REST]);
  play(70);
  expect(words('.hud-marker .hud-name')).toContain('Freeze!');
  expect(words('.hud-lane').map((text) => Number.parseInt(text, 10))).toEqual([0, 1]);
  expect(words('.hud-line')).toEqual(['Waddlestook the fish']);
});

test("the screen says why a round does not count after a side's only person drops", () => {
  const { put, play, words } = hudOver();
  const bots = { 1: { buttons: Button.Bot }, 3: { buttons: Button.Bot } };
  play(1);
  expect(words('.hud-grace')).toEqual([]);
  play(61, bots);
  expect(words('.hud-grace')).toEqual(['Cobalt’s only player dropped out: no points for 29 s']);
  for (const seat of [1, 3]) put(seat, [seat * 300, 0, REST], Status.Frozen);
  play(2, bots);
  expect(words('.hud-banner .hud-pop > *')).toEqual([
    'No point this round',
    'Cobalt’s only player dropped out',
  ]);
});
