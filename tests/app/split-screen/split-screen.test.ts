// @vitest-environment happy-dom
import { act } from 'preact/test-utils';
import { beforeEach, expect, it, vi } from 'vitest';
import { Controls } from '../../../src/app/input/controls.ts';
import { Lobby } from '../../../src/app/lobby/lobby.tsx';
import { profileOf } from '../../../src/app/play/profile.ts';
import { openSplitScreen } from '../../../src/app/split-screen/index.tsx';
import { boxesFor } from '../../../src/app/split-screen/layout.ts';
import { outfitOf } from '../../../src/view/outfits.ts';
import { freshBrowser, newsOf, openRoom, show } from '../support.ts';

const A = 0;
const FORWARD = [0, -1, 0, 0];

let pads, controls, split, lobby, sofa, friend, settle;

const poll = () => act(() => controls.poll(16));

function hold(index, { axes = [0, 0, 0, 0], down = -1, id = 'pad' } = {}) {
  const buttons = Array.from({ length: 17 }, (_, button) => ({ pressed: button === down }));
  pads[index] = { index, id, mapping: 'standard', axes, buttons };
  poll();
  poll();
}

function unplug(index) {
  pads[index] = null;
  poll();
}

async function add(index) {
  await act(async () => lobby.click('Add a player'));
  hold(index, { down: A });
  hold(index);
  settle();
}

function open() {
  split = sofa.splitScreen.value = openSplitScreen({ controls }, sofa);
}

/** Who is walking forward, from the first player on. */
const walkers = () => [controls, ...split.players.value].map(({ forward }) => forward);
const namesSeen = () => friend.facts.members.filter(({ isMe }) => !isMe).map(({ name }) => name);
const nameOf = (local) => split.players.value[local - 1].persona.name;

beforeEach(() => {
  freshBrowser();
  pads = [null, null, null, null];
  vi.stubGlobal('navigator', { getGamepads: () => pads });
  const room = openRoom('Pebble', 'Kipper');
  [friend, sofa] = room.models;
  settle = () => room.settle(1500);
  controls = new Controls(document.createElement('div'), sofa.settings);
  open();
  lobby = show(Lobby, { model: sofa });
});

it('adds a player for each pad that presses A, up to four, and the room sees them seated and dressed', async () => {
  for (const index of [0, 1, 2]) await add(index);
  expect(namesSeen()).toEqual(['Kipper', nameOf(1), nameOf(2), nameOf(3)]);
  expect(new Set(namesSeen()).size).toBe(4);
  const hats = [sofa.settings.current, ...split.players.value.map(({ persona }) => persona)].map(
    ({ hat }) => hat,
  );
  expect(new Set(hats).size).toBe(4);
  expect(new Set(friend.facts.members.map(({ seat }) => seat))).toEqual(new Set([0, 1, 2, 3, 4]));
  expect(newsOf(friend).slice(-3)).toEqual([1, 2, 3].map((at) => `${nameOf(at)} joined, on a split screen.`));
  expect(lobby.find('Add a player').disabled).toBe(true);
});

it('takes no pad without being asked, none twice, and not the press that asked', async () => {
  hold(0, { down: A });
  await act(async () => lobby.click('Add a player'));
  poll();
  expect(split.players.value).toHaveLength(0);
  hold(0);
  hold(0, { down: A });
  expect([split.players.value.length, split.dialog.value]).toEqual([1, undefined]);
  hold(0);
  await add(0);
  expect(split.players.value).toHaveLength(1);
});

it('lets each pad steer one penguin, and a spare pad none', async () => {
  await add(1);
  controls.enabled = true;
  hold(1, { axes: FORWARD });
  expect(walkers()).toEqual([0, 1]);
  hold(1);
  hold(0, { axes: FORWARD });
  expect(walkers()).toEqual([1, 0]);
  hold(0);
  hold(2, { axes: FORWARD });
  expect(walkers()).toEqual([0, 0]);
});

it('keeps a seat for an unplugged pad, under any number, and gives it to another that presses A', async () => {
  await add(0);
  controls.enabled = true;
  unplug(0);
  expect([split.isAway(0), split.isAway(1)]).toEqual([false, true]);
  expect(lobby.text()).toContain('no gamepad');
  hold(3, { axes: FORWARD });
  expect([split.isAway(1), walkers()]).toEqual([false, [0, 1]]);
  unplug(3);
  hold(1, { axes: FORWARD, id: 'another make' });
  expect([split.isAway(1), walkers()]).toEqual([true, [0, 0]]);
  hold(1, { down: A, id: 'another make' });
  expect(split.isAway(1)).toBe(false);
});

it("has a bot play for the first player's unplugged pad, until they use the keyboard", async () => {
  await add(1);
  controls.enabled = true;
  hold(0, { axes: FORWARD });
  unplug(0);
  expect(split.isAway(0)).toBe(true);
  controls.use('keyboard');
  expect(split.isAway(0)).toBe(false);
});

it('removes any player, and the others keep their names, seats and pads', async () => {
  for (const index of [0, 1, 2]) await add(index);
  const seating = () => Object.fromEntries(friend.facts.members.map(({ name, seat }) => [name, seat]));
  const { [nameOf(1)]: _gone, ...staying } = seating();
  const last = split.players.value[2];
  lobby.click(`Remove ${nameOf(1)}`);
  settle();
  expect(seating()).toEqual(staying);
  controls.enabled = true;
  hold(2, { axes: FORWARD });
  expect([last.forward, walkers().filter(Boolean).length]).toEqual([1, 1]);
});

it('changes a name and an outfit, refuses a blank or taken name, and has them again next time', async () => {
  await add(0);
  lobby.click(`Name and outfit of ${nameOf(1)}`);
  for (const [typed, name] of [
    ['Pebble', 'Pebble 2'],
    [' ', 'Pebble 2'],
    ['<b>Tux', '<b>Tux'],
  ]) {
    lobby.find("Player 2's name").value = typed;
    lobby.fire("Player 2's name", new Event('change'));
    expect(nameOf(1)).toBe(name);
  }
  lobby.select("Player 2's hat", 'Crown');
  lobby.select("Player 2's scarf", 'Dots');
  lobby.click('Done');
  settle();
  lobby.click('Remove <b>Tux');
  settle();
  expect(namesSeen()).toEqual(['Kipper']);
  await add(1);
  const member = friend.facts.members.at(-1);
  expect([member.name, profileOf(member).outfit]).toEqual(['<b>Tux', outfitOf('Crown', 'Dots')]);
});

it('gives the teams room for a player who finds no seat', async () => {
  friend.choose({ rules: { ...friend.choices.rules, teamSize: 1 } });
  settle();
  await add(0);
  expect([friend.facts.seatCount, split.memberAt(1).seat]).toEqual([4, expect.any(Number)]);
});

it.each([
  [2, false, 2],
  [2, true, 2],
  [3, false, 4],
  [4, true, 4],
])(
  'gives %i players (upright: %s) %i panes of one size that tile the screen',
  (players, isUpright, count) => {
    const boxes = boxesFor(players, isUpright);
    expect(boxes.map(({ width, height }) => width * height)).toEqual(Array(count).fill(1 / count));
    expect(new Set(boxes.map(({ left, top }) => `${left} ${top}`)).size).toBe(count);
  },
);
