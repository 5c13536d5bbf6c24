// Plays a match of bots through the real view, into an audio context that renders as fast as it can.

import { loadArena } from '../../src/level/arenas/index.ts';
import { COMMAND_WORDS } from '../../src/sim/command.ts';
import { Match } from '../../src/sim/match.ts';
import { TICKS_PER_SECOND } from '../../src/sim/math/fixed.ts';
import { createRules } from '../../src/sim/rules.ts';
import { MAX_SEATS } from '../../src/sim/seats.ts';
import { createFrame } from '../../src/view/frame.ts';
import { GameView } from '../../src/view/game-view.ts';
import { loudnessOf, SAMPLE_RATE } from './loudness.ts';

const TICKS_PER_FRAME = 2;
/** Sound is made in the background while a real match loads and warms up. */
const LOADING_MS = 2500;

export interface Scene {
  arena: string;
  teamSize: number;
  seconds: number;
  isMenu?: boolean;
  volume?: number;
}

for (const call of ['drawArrays', 'drawElements'] as const) WebGL2RenderingContext.prototype[call] = () => {};

/** Call it once a page, since the view opens one audio context for good. */
async function render({ arena, teamSize, seconds, isMenu, volume }: Scene) {
  const context = new OfflineAudioContext(2, seconds * SAMPLE_RATE, SAMPLE_RATE);
  Object.defineProperty(context, 'state', { value: 'running' });
  Object.assign(window, { AudioContext: new Proxy(AudioContext, { construct: () => context }) });

  const view = new GameView(document.querySelector('#stage') as HTMLElement);
  if (volume) view.settings.volume = view.settings.musicVolume = volume;
  const level = loadArena(arena);
  const match = new Match(level.physics, createRules({ teamSize, scoreLimit: 99, warmupTicks: 0 }), 1);
  const commands = new Int32Array(COMMAND_WORDS * MAX_SEATS);
  const frame = createFrame();
  frame.camera = isMenu ? 'tour' : 'follow';
  await view.setLevel(level);
  view.reset(match.world);
  view.wakeSound();
  const loading = setInterval(() => view.draw(frame), 50);
  await new Promise((loaded) => setTimeout(loaded, LOADING_MS));
  clearInterval(loading);

  for (let tick = 0; tick < seconds * TICKS_PER_SECOND; tick += TICKS_PER_FRAME) {
    void context.suspend(tick / TICKS_PER_SECOND).then(() => {
      for (let step = 0; step < TICKS_PER_FRAME; step++) {
        match.step(commands.fill(0), 0);
        view.predicted(match.world);
        view.confirmed(match.world);
      }
      frame.nowMs = (1000 * tick) / TICKS_PER_SECOND;
      view.draw(frame);
      return context.resume();
    });
  }
  const sound = await context.startRendering();
  Object.assign(window, { sound });
  return loudnessOf(sound);
}

Object.assign(window, { render });
