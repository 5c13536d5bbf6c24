// A GameView and a world that a test steps by hand, with a count of the GL objects that are alive.

import '../../../src/app/styles/base.css';
import { ARENA_NAMES, loadArena } from '../../../src/level/arenas/index.ts';
import { Status } from '../../../src/sim/body.ts';
import { Button, createCommands } from '../../../src/sim/command.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { createWorld, step } from '../../../src/sim/step.ts';
import { createFrame } from '../../../src/view/frame.ts';
import { GameView } from '../../../src/view/game-view.ts';
import { sceneUniforms } from '../../../src/view/gl/scene-uniforms.ts';
import { RECIPES } from '../../../src/view/sound/recipes.ts';
import { Speaker } from '../../../src/view/sound/speaker.ts';

const alive = new Set();
const gl = WebGL2RenderingContext.prototype;
for (const kind of ['Buffer', 'Texture', 'VertexArray', 'Program', 'Framebuffer']) {
  const { [`create${kind}`]: create, [`delete${kind}`]: remove } = gl;
  gl[`create${kind}`] = function () {
    const made = create.call(this);
    alive.add(made);
    return made;
  };
  gl[`delete${kind}`] = function (made) {
    alive.delete(made);
    remove.call(this, made);
  };
}

const view = new GameView(document.querySelector('#stage'));
const frame = { ...createFrame(), camera: 'play' };
const commands = createCommands();
let world;

function draw() {
  frame.nowMs += 1000 / 60;
  view.draw(frame);
}

function run(ticks, { confirm = true } = {}) {
  for (let tick = 0; tick < ticks; tick++) {
    step(world, commands);
    view.predicted(world);
    if (confirm) view.confirmed(world);
  }
  draw();
}

async function start(arena) {
  const level = loadArena(ARENA_NAMES[arena % ARENA_NAMES.length]);
  const rules = { teamSize: 4, warmupTicks: 0, countdownTicks: 0, spawnProtectionTicks: 0, scoreLimit: 1 };
  await view.setLevel(level);
  world = createWorld(level.physics, createRules(rules), 1);
  view.reset(world);
  run(3);
}

/** Seat 0 gets the credit when these freeze, on the next tick. */
function chill(...seats) {
  for (const seat of seats) Object.assign(world.players[seat], { warmth: 0, blamed: 1, blameTicks: 9 });
}

/** A 16 by 16 copy of a freshly drawn frame. */
function picture() {
  view.draw(frame);
  const pen = new OffscreenCanvas(16, 16).getContext('2d');
  pen.drawImage(view.canvas, 0, 0, 16, 16);
  return [...pen.getImageData(0, 0, 16, 16).data];
}

/** Freezes, thaws and shoots, so that every kind of part is drawn. */
function brawl() {
  for (const command of commands) command.buttons = Button.Beam;
  world.players[2].status = Status.Frozen;
  run(2);
  for (const command of commands) command.buttons = 0;
}

async function loudness() {
  const { nextVariantOf } = await import('../../../src/view/sound/synthesiser.ts');
  const peakOf = (name) =>
    nextVariantOf(name)
      .getChannelData(0)
      .reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  return Object.keys(RECIPES).map((name) => [name, peakOf(name)]);
}

const speaker = new Speaker();

/** The loudest sample that reaches the left ear and the right, for a beam from each side in turn. */
async function listen(...pans) {
  const { context } = await import('../../../src/view/sound/synthesiser.ts');
  const sides = speaker.mixer.output.connect(new ChannelSplitterNode(context));
  const ears = [0, 1].map((side) => sides.connect(new AnalyserNode(context, { fftSize: 32_768 }), side));
  const samples = new Float32Array(32_768);
  const heard = [];
  for (const pan of pans) {
    const peaks = [0, 0];
    const quietAt = context.currentTime + 0.6 + samples.length / context.sampleRate;
    speaker.play('beam', 1, pan, 1);
    while (context.currentTime < quietAt) {
      await new Promise((later) => setTimeout(later, 20));
      for (const [side, ear] of ears.entries()) {
        ear.getFloatTimeDomainData(samples);
        peaks[side] = Math.max(peaks[side], ...samples);
      }
    }
    heard.push(peaks);
  }
  return { heard, voices: speaker.voices.length };
}

Object.assign(window, {
  view,
  frame,
  start,
  run,
  draw,
  chill,
  picture,
  brawl,
  loudness,
  listen,
  sceneryClock: () => sceneUniforms.uniforms.u_seconds,
  save: () => world.words.slice(),
  restore: (words) => world.words.set(words),
  count: () => ({ gl: alive.size, elements: document.querySelectorAll('*').length }),
});
