// @vitest-environment happy-dom
import { h, render } from 'preact';
import { act } from 'preact/test-utils';
import { beforeEach, expect, it, vi } from 'vitest';
import { ChatBox } from '../../../src/app/lobby/chat-box.tsx';
import { Lobby } from '../../../src/app/lobby/lobby.tsx';
import { PauseMenu } from '../../../src/app/match/pause.tsx';
import { arenaChoice } from '../../../src/app/play/setup.ts';
import { mendClicks } from '../../../src/app/ui/clicks.ts';
import { carryFocus } from '../../../src/app/ui/focus.ts';
import { freshBrowser, newsOf, openRoom, show, showNotices } from '../support.ts';

mendClicks();
beforeEach(freshBrowser);

const teamsOf = (models) => models.map(({ facts }) => (facts.me.seat === null ? null : facts.me.seat % 2));
const setRules = (host, rules) => act(() => host.choose({ rules: { ...host.choices.rules, ...rules } }));

it('moves one person to the other team, and says so when it can only swap', () => {
  const { models, settle } = openRoom('Ana', 'Ben');
  const lobby = show(Lobby, { model: models[0] });
  lobby.click('Move Ben to the other team');
  settle();
  expect(teamsOf(models)).toEqual([0, 0]);
  lobby.click('Move Ben to the other team');
  setRules(models[0], { teamSize: 1 });
  settle();
  lobby.click('Swap Ben with Ana');
  settle();
  expect(teamsOf(models)).toEqual([1, 0]);
});

it('tells everyone of moves, rules, locks, renames and a new host', () => {
  const { models, settle } = openRoom('Ana', 'Ben', 'Cy');
  const [ana, ben, cy] = models;
  for (const change of [
    () => ana.room.assignSeat(ben.facts.me.id, 4),
    () => setRules(ana, { scoreLimit: 7 }),
    () => setRules(ana, { scoreLimit: 3 }),
    () => setRules(ana, { mode: 5, botSkill1: 2, friendlyFire: 1 }),
    () => ana.choose({ level: arenaChoice('floes') }),
    () => ana.room.setLocked(true),
    () => ben.room.rename('Benny'),
    () => ben.sit(null),
  ]) {
    change();
    settle();
  }
  const news = [
    'Ben plays for Coral.',
    'It is us against the bots.',
    'Score limit: 3.',
    'Mode: Moon.',
    'Cobalt bots: Hard.',
    'Friendly fire: on.',
    'Arena: Floes.',
    'The room is locked.',
    'Ben is now called Benny.',
    'Benny is watching.',
  ];
  for (const model of models) expect(newsOf(model).slice(-news.length)).toEqual(news);
  ana.room.leave();
  settle(3000);
  for (const model of [ben, cy]) expect(newsOf(model)).toContain('Cy is the host now.');
});

it('seats again whoever lost a seat, and leaves alone whoever chose to watch', () => {
  const { models, settle } = openRoom('Ana', 'Ben', 'Cy', 'Di', 'Ed');
  const notices = showNotices();
  models[4].sit(null);
  settle();
  expect(notices.text()).toBe('');
  setRules(models[0], { teamSize: 1 });
  settle();
  expect(teamsOf(models)).toEqual([0, 1, null, null, null]);
  expect(notices.text()).toContain('no seat for you');
  setRules(models[0], { teamSize: 3 });
  settle(1500);
  expect(teamsOf(models).slice(2, 4).sort()).toEqual([0, 1]);
  expect(models[4].facts.me.seat).toBeNull();
});

it('offers a waiting spectator the seat that comes free in a match', () => {
  const { models, settle } = openRoom('Ana', 'Ben', 'Cy');
  setRules(models[0], { teamSize: 1 });
  models[0].start();
  settle(2000);
  const notices = showNotices();
  models[1].room.leave();
  settle();
  notices.click('Play');
  settle();
  expect(models[2].facts.me.seat).toBe(1);
});

it('lets an absence expire, seats whoever was waiting, and still lets the absent one past the lock', () => {
  const { models, settle, join } = openRoom('Ana', 'Ben', 'Cy');
  const [ana, ben, cy] = models;
  const lobby = show(Lobby, { model: ana });
  setRules(ana, { teamSize: 1 });
  ana.room.setLocked(true);
  settle();
  ben.page.transport.kill();
  settle(115_000);
  expect([lobby.find('Remove Ben'), cy.facts.me.seat]).toEqual([expect.anything(), null]);
  settle(10_000);
  expect([lobby.find('Remove Ben'), cy.facts.me.seat]).toEqual([undefined, 1]);
  expect(newsOf(cy)).toContain('Ben is still away, and no longer has a seat.');
  expect(join('Ben', { secret: ben.room.secret }).facts.me).toMatchObject({ name: 'Ben', seat: null });
});

it("removes one spectator for a double click, though the next one's button has moved under it", () => {
  const { models, settle } = openRoom('Ana', 'Ben', 'Cy');
  for (const model of models.slice(1)) model.sit(null);
  settle();
  const lobby = show(Lobby, { model: models[0] });
  lobby.click('Remove Ben');
  settle(50);
  lobby.click('Remove Cy', 2);
  settle();
  expect(models.map(({ room }) => room.closeReason)).toEqual([null, 'removed', null]);
});

it('gives an open menu and an open lobby the powers of a new host', () => {
  const { models, settle } = openRoom('Ana', 'Ben');
  const menu = show(PauseMenu, { model: models[1], actions: {} });
  const lobby = show(Lobby, { model: models[1] });
  const powers = () =>
    [menu.find('Back to lobby'), menu.find('Lock room'), lobby.find('Start match')].map(Boolean);
  expect(powers()).toEqual([false, false, false]);
  models[0].room.leave();
  settle(3000);
  expect(powers()).toEqual([true, true, true]);
});

it('renames from the menu of a match, even if the menu closes in the middle of the typing', () => {
  const { models, settle } = openRoom('Ana', 'Ben');
  const menu = show(PauseMenu, { model: models[1], actions: {} });
  menu.type('Name', 'Benny ');
  render(null, menu.host);
  settle();
  expect(models[0].facts.members.map(({ name }) => name)).toEqual(['Ana', 'Benny']);
});

it('suggests another name to a second tab that comes with the same one', () => {
  const { models, settle } = openRoom('Nippy Tux', 'Nippy Tux');
  settle();
  const [first, second] = models[0].facts.members.map(({ name }) => name);
  expect([first, second === first]).toEqual(['Nippy Tux', false]);
});

it('keeps the words and the focus of someone who is typing when the lobby comes back', () => {
  const [model] = openRoom('Ana').models;
  const page = show(ChatBox, { chat: model.chat });
  const goToLobby = () =>
    carryFocus(page.host, () => {
      render(null, page.host);
      render(h(Lobby, { model }), page.host);
    });
  page.find('Chat').focus();
  page.type('Chat', 'good ga');
  goToLobby();
  expect(document.activeElement).toBe(page.find('Chat'));
  expect(document.activeElement.value).toBe('good ga');
  document.activeElement.blur();
  goToLobby();
  expect(document.activeElement).toBe(page.find('Start match'));
});

it("shows the host each guest's progress with the map, until it is ready", () => {
  const { models, settle } = openRoom('Ana', 'Ben');
  const lobby = show(Lobby, { model: models[0] });
  const shownAfter = (share) => {
    models[1].room.reportProgress(share);
    settle(1000);
    act(() => void vi.advanceTimersByTime(1000));
    return lobby.host.querySelector('[aria-label="Map download of Ben"]')?.previousSibling.textContent;
  };
  expect([0, 0.425, 1, null].map(shownAfter)).toEqual([
    'needs the map',
    'map 42%',
    'reading the map',
    undefined,
  ]);
});
