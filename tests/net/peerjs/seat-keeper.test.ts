import { beforeEach, expect, test, vi } from 'vitest';
import { SeatKeeper } from '../../../src/net/peerjs/seat-keeper.ts';

function storage(entries = new Map()) {
  return {
    getItem: (key) => entries.get(key) ?? null,
    setItem: (key, value) => entries.set(key, value),
    removeItem: (key) => entries.delete(key),
  };
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('localStorage', storage());
  return () => void vi.useRealTimers().unstubAllGlobals();
});

function open(tab = storage(), code = 'ROOM') {
  vi.stubGlobal('sessionStorage', tab);
  return new SeatKeeper(code);
}

function sit(secret, tab = storage()) {
  const seat = Object.assign(open(tab), { secret });
  seat.renew();
  return seat;
}

test("a closed tab's seat goes to one new tab of that room", () => {
  sit('ana').release();
  expect([open(storage(), 'OTHER').secret, open().secret, open().secret]).toEqual([
    undefined,
    'ana',
    undefined,
  ]);
});

test('a living tab keeps its seat, and a killed one loses it', () => {
  const seat = sit('ana');
  vi.advanceTimersByTime(60_000);
  seat.renew();
  expect(open().secret).toBeUndefined();
  vi.advanceTimersByTime(11_000);
  expect(open().secret).toBe('ana');
});

test('two tabs that reload together each get their own seat', () => {
  const tabs = [storage(), storage()];
  for (const [index, seat] of [sit('ana', tabs[0]), sit('ben', tabs[1])].entries()) {
    vi.stubGlobal('sessionStorage', tabs[index]);
    seat.release();
  }
  expect(tabs.map((tab) => open(tab).secret)).toEqual(['ana', 'ben']);
});

test('a tab that comes back does not take its seat from the tab that has it now', () => {
  const tab = storage();
  sit('ana', tab).release();
  expect([open().secret, open(tab).secret]).toEqual(['ana', undefined]);
});

test('leaving forgets the seat', () => {
  const tab = storage();
  const seat = sit('ana', tab);
  seat.forget();
  seat.release();
  expect(open(tab).secret).toBeUndefined();
});
