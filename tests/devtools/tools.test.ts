import { Window } from 'happy-dom';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { playground, showOverlay } from '../../src/api/devtools.ts';
import { createMemoryNetwork, defineGame } from '../../src/api/net.ts';
import { readGameReplay, verifyGameReplay } from '../../src/api/replay.ts';

const pedals = (bonus = () => 0) =>
  defineGame({
    commandFields: [{ name: 'pedal', kind: 'axis', bits: 4 }],
    init: () => ({ distances: [0, 0, 0, 0] }),
    step({ distances }, inputs) {
      for (const seat of distances.keys()) distances[seat] += (inputs[seat]?.pedal ?? 0) + bonus();
    },
  });

let frames, nowMs, reported;
beforeEach(() => {
  const window = new Window();
  const pen = new Proxy({}, { get: () => () => {} });
  [frames, nowMs, reported] = [new Set(), 0, []];
  vi.spyOn(window.HTMLCanvasElement.prototype, 'getContext').mockReturnValue(pen);
  const globals = {
    document: window.document,
    CSSStyleSheet: window.CSSStyleSheet,
    getComputedStyle: () => ({}),
    devicePixelRatio: 1,
    reportError: (error) => reported.push(error),
    requestAnimationFrame: (frame) => frames.add(frame) && frame,
    cancelAnimationFrame: (frame) => frames.delete(frame),
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
});
afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

function run(ms) {
  for (const endMs = nowMs + ms; nowMs < endMs; nowMs += 50)
    for (const frame of [...frames]) frames.delete(frame) && frame(nowMs);
}

const root = () => document.querySelector('.coldsnap-devtools').shadowRoot;
const named = (name, within = root()) => within.querySelector(`[aria-label="${name}"]`);
const buttonOf = (text, within = root()) =>
  [...within.querySelectorAll('button')].find((each) => each.textContent === text && !each.hidden);
function set(control, value, event) {
  control.value = value;
  control[event]();
}

function open(options = {}) {
  const tool = playground({ game: pedals(), input: () => ({ pedal: 1 }), draw() {}, ...options });
  run(2000);
  /** How far each seat goes in a tick. */
  const speeds = () => {
    run(1000);
    const { match } = tool.rooms[0];
    const [tick, before] = [match.confirmedTick, [...match.confirmed.state.distances]];
    run(500);
    return match.confirmed.state.distances.map(
      (now, seat) => (now - before[seat]) / (match.confirmedTick - tick),
    );
  };
  return { tool, speeds };
}

test('each set of keys goes to one peer, and can be moved', () => {
  const drawn = new Set();
  const { tool, speeds } = open({
    peers: 3,
    secondInput: () => ({ pedal: 2 }),
    script: () => ({ pedal: 3 }),
    draw: (_pen, match) => drawn.add(match.seat),
  });
  expect(speeds()).toEqual([1, 2, 3, 0]);
  set(named("Cy's input"), 'Keys', 'onchange');
  set(named("Ben's input"), 'Idle', 'onchange');
  expect(speeds()).toEqual([3, 0, 1, 0]);
  expect(tool.room).toBe(tool.rooms[2]);
  expect([...drawn]).toEqual(expect.arrayContaining([0, 1, 2]));
});

test("the playground's buttons and sliders act on the room, and closing leaves nothing", () => {
  const { tool } = open();
  expect(tool.rooms[0].stats().rollbacks).toBeGreaterThan(0);
  set(named('Round trip', named('Ana – Ben')), 600, 'oninput');
  run(8000);
  expect(tool.rooms[0].stats().links[0].pingMs).toBeGreaterThan(500);
  for (let count = 0; count < 3; count++) buttonOf('Add a peer').click();
  run(8000);
  expect(tool.rooms.map(({ phase }) => phase)).toEqual(Array(4).fill('match'));
  expect(root().querySelectorAll('.link')).toHaveLength(6);
  buttonOf('Cut', named('Cy')).click();
  buttonOf('Crash', named('Ben')).click();
  run(100);
  expect(named('Ben').textContent).toContain('crashed');
  expect(buttonOf('Mend', named('Ana – Cy'))).toBeDefined();
  const crashed = tool.rooms[1];
  buttonOf('Reload', named('Ben')).click();
  buttonOf('Pause').click();
  const { tick } = tool.rooms[0].match;
  run(500);
  buttonOf('Step').click();
  expect(tool.rooms[0].match.tick).toBe(tick + 1);
  expect(tool.rooms[1]).not.toBe(crashed);
  tool.close();
  expect([frames.size, document.body.children.length, reported]).toEqual([0, 0, []]);
});

test.each([
  ['draw', { draw: () => null.x }, /null/],
  ['input', { input: () => ({ brake: 1 }) }, /brake.*pedal/],
  ['step', { game: pedals(() => null.x) }, /null/],
])('an error in %s is shown on the peer, and reported once for each', (_, options, message) => {
  open(options);
  expect(named('Ana').querySelector('.error').textContent).toMatch(message);
  expect([1, 2]).toContain(reported.length);
});

test('the overlay offers only what can act, and saves a replay and a desync report', async () => {
  const files = [];
  vi.spyOn(URL, 'createObjectURL').mockImplementation((blob) => `#${files.push(blob)}`);
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const network = createMemoryNetwork();
  const game = pedals();
  const room = network.createRoom({ loadGame: () => game });
  const overlay = showOverlay(room);
  const play = (ms) => {
    network.run(ms);
    run(500);
  };
  play(500);
  expect(named('Added lag').closest('[hidden]')).not.toBeNull();
  expect(buttonOf('Save replay')).toBeUndefined();

  let bonus = 0;
  network.joinRoom({ name: '<b>Bo</b>', loadGame: () => pedals(() => bonus) });
  play(2000);
  room.start(null);
  expect(named('Added lag').closest('[hidden]')).toBeNull();
  set(named('Added lag'), 300, 'oninput');
  play(8000);
  expect(root().querySelector('table').textContent).toMatch(/<b>Bo<\/b>3\d\d ms/);
  expect(buttonOf('Save desync report')).toBeUndefined();
  buttonOf('Save replay').click();
  expect(verifyGameReplay(readGameReplay(new Uint8Array(await files[0].arrayBuffer())), game).ok).toBe(true);

  bonus = 1;
  play(3000);
  buttonOf('Save desync report').click();
  expect(JSON.parse(await files[1].text()).fields[0].name).toBe('distances[0]');
  overlay.close();
  expect([room.impairment.lagMs, frames.size, document.body.children.length]).toEqual([0, 0, 0]);
});

test('the overlay says so if it is given the promise of a room', () => {
  expect(() => showOverlay(Promise.resolve())).toThrow(/await openRoom/);
});
