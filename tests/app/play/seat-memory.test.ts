// @vitest-environment happy-dom
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { restoreRoom } from '../../../src/app/play/reopen.ts';
import { claimTicket, keepSeat } from '../../../src/app/play/seat-memory.ts';
import { arenaChoice } from '../../../src/app/play/setup.ts';
import { freshBrowser, INVITATION, memoryStorage, openRoom, showNotices } from '../support.ts';

const { code } = INVITATION;

beforeEach(() => {
  freshBrowser();
  const entries = vi.spyOn(performance, 'getEntriesByType').mockReturnValue([{ type: 'reload' }]);
  onTestFinished(() => entries.mockRestore());
  claimTicket('000000');
});

const newTab = () => vi.stubGlobal('sessionStorage', memoryStorage());

function keep(model) {
  keepSeat(model, code);
  vi.advanceTimersByTime(2000);
  onTestFinished(() => model.room.leave());
}

function closeTab(model) {
  dispatchEvent(new Event('pagehide'));
  model.page.transport.close();
}

it("lets a closed tab's player back into a locked 1v1 from one new tab", () => {
  const { models, settle, join } = openRoom('Ana', 'Ben');
  const [ana, ben] = models;
  keep(ben);
  ana.choose({ rules: { ...ana.choices.rules, teamSize: 1 } });
  ana.room.setLocked(true);
  ana.start();
  settle(2000);
  closeTab(ben);
  settle(8000);
  newTab();
  const { name, secret } = claimTicket(code);
  expect(join(name, { secret }).facts.me).toMatchObject({ name: 'Ben', seat: 1 });
  newTab();
  expect(claimTicket(code)).toBeUndefined();
});

it('gives the seat of a living tab to no other, and that of a killed one to the next', () => {
  const [ana] = openRoom('Ana').models;
  keep(ana);
  vi.advanceTimersByTime(60_000);
  expect(claimTicket(code)).toBeUndefined();
  vi.setSystemTime(Date.now() + 11_000);
  expect(claimTicket('ZZZZZZ')).toBeUndefined();
  expect(claimTicket(code).secret).toBe(ana.room.secret);
});

it('forgets the seat on Leave, in a tab that was once reloaded too', () => {
  const [ana] = openRoom('Ana').models;
  keep(ana);
  ana.room.leave();
  dispatchEvent(new Event('pagehide'));
  vi.advanceTimersByTime(10_000);
  expect(claimTicket(code)).toBeUndefined();
  expect(sessionStorage.entries.size).toBe(0);
});

it('reads the ticket of the first release, and ignores damaged ones', () => {
  const released = { code, secret: 'abc', name: 'Ana', alone: true, pageGone: true };
  localStorage.setItem('coldsnap.seats', '[{"code":7}]');
  expect(claimTicket(code)).toBeUndefined();
  sessionStorage.setItem('coldsnap.seat', JSON.stringify(released));
  expect(claimTicket(code)).toMatchObject(released);
});

it('opens the room again for a host whose only guest has gone, and locks it once the guest is back', () => {
  const before = openRoom('Ana', 'Ben');
  const [ana, ben] = before.models;
  keep(ana);
  ana.choose({ level: arenaChoice('floes') });
  ana.room.setLocked(true);
  ana.start();
  before.settle(2000);
  ben.page.transport.close();
  before.settle(10_000);
  closeTab(ana);
  const ticket = claimTicket(code);
  expect(ticket.alone).toBe(true);

  localStorage.removeItem('coldsnap.settings');
  const { models, settle, join } = openRoom('Ana');
  restoreRoom(models[0], ticket);
  settle();
  expect(showNotices().text()).toContain('match going, so it has ended');
  expect(models[0].facts).toMatchObject({ locked: false, choices: { level: { name: 'floes' } } });
  join('Ben', { secret: ben.room.secret });
  expect(models[0].facts.locked).toBe(true);
});

it.each([
  [[], 0],
  [['somebody'], 30_000],
])('locks a room again that waits for %j after %i ms', (otherIds, waitMs) => {
  const { models, settle } = openRoom('Ana');
  restoreRoom(models[0], { locked: true, alone: true, otherIds, seats: {} });
  vi.advanceTimersByTime(waitMs);
  settle();
  expect(models[0].facts.locked).toBe(true);
});
