import { expect, test } from 'vitest';
import { tinyGame } from '../../../src/lab/tiny-game.ts';
import { createRoom, soloRoom } from '../../../src/net/room.ts';
import { listen, runningMatch, tinyLab } from '../support.ts';

function lobby(players, spectators = 0) {
  const lab = tinyLab();
  return { lab, pages: lab.gather(players, spectators) };
}

function closeReasonOf(lab, page) {
  lab.runUntil(() => (page.room.phase === 'closed' ? null : 'the room is still open'), 40_000);
  return page.room.closeReason;
}

const seats = ({ room }) => room.members.map(({ seat }) => seat);
const options = {
  version: '1',
  name: 'Pip',
  now: () => 0,
  random: () => 0.5,
  loadGame: () => tinyGame,
  readCommand() {},
};

test('everyone sees the same members, settings, seats and names', () => {
  const { lab, pages } = lobby(3);
  pages[0].room.configure({ arena: 'floes', limit: 3 }, 6);
  pages[1].room.chooseSeat(5);
  pages[2].room.rename(`  <b>企鹅\n${'🐧'.repeat(30)}`);
  lab.clock.run(2000);
  for (const page of pages) {
    expect(page.room.settings).toEqual({ arena: 'floes', limit: 3 });
    expect(seats(page)).toEqual([0, 5, 2]);
    expect(page.room.members[2].name).toBe(`<b>企鹅 ${'🐧'.repeat(18)}`);
  }
  expect(Math.abs(pages[0].room.members[1].pingMs - 150)).toBeLessThan(20);
});

test('a taken seat is refused, a newcomer joins the smaller side, and fewer seats unseat the last', () => {
  const { lab, pages } = lobby(2);
  pages[1].room.chooseSeat(0);
  pages[1].room.chooseSeat(4);
  lab.clock.run(2000);
  lab.open();
  lab.clock.run(2000);
  expect(seats(pages[0])).toEqual([0, 4, 1]);
  pages[0].room.assignSeat(pages[1].room.me.id, 0);
  expect(seats(pages[0])).toEqual([4, 0, 1]);
  pages[0].room.configure(null, 2);
  expect(seats(pages[0])).toEqual([null, 0, 1]);
});

test('only the coordinator can configure, start, lock or remove', () => {
  const { lab, pages } = lobby(2);
  const { room } = pages[1];
  room.configure('mine');
  room.start(null);
  room.setLocked(true);
  room.remove(pages[0].room.me.id);
  lab.clock.run(1000);
  for (const page of pages)
    expect(page.room).toMatchObject({ phase: 'lobby', settings: null, locked: false });
  expect(room.members).toHaveLength(2);
});

test('a room holds 8 players and 4 spectators, and the next is told that it is full', () => {
  const { lab, pages } = lobby(8, 4);
  expect(seats(pages[11])).toEqual([0, 1, 2, 3, 4, 5, 6, 7, null, null, null, null]);
  expect(closeReasonOf(lab, lab.open())).toBe('full');
});

test('each way of failing to get in has its own reason', () => {
  const { lab, pages } = lobby(1);
  expect(closeReasonOf(lab, lab.open({ version: 'other' }))).toBe('wrong-version');

  const walledOff = lab.open();
  lab.cut([walledOff], pages, 3000);
  expect(closeReasonOf(lab, walledOff)).toBe('never-opened');

  const ignored = lab.open();
  lab.paths([ignored], pages)[0].extraLossPercent = 100;
  expect(closeReasonOf(lab, ignored)).toBe('no-answer');

  const second = createRoom(lab.network.createTransport(9), options);
  lab.clock.run(1000);
  expect(second.closeReason).toBe('code-taken');

  lab.network.signallingOutages++;
  expect(closeReasonOf(lab, lab.open())).toBe('signalling-unreachable');
  lab.network.signallingOutages--;

  pages[0].room.leave();
  expect(closeReasonOf(lab, lab.open())).toBe('not-found');
});

test('a locked room turns strangers away, and lets a member reload', () => {
  const { lab, pages } = lobby(2);
  pages[0].room.setLocked(true);
  expect(closeReasonOf(lab, lab.open())).toBe('locked');
  pages[1].transport.unload();
  const reloaded = lab.reopen(pages[1]);
  lab.clock.run(3000);
  expect(reloaded.room.me).toMatchObject({ id: pages[1].room.me.id, seat: 1 });
});

test('a removed player is told so, a bot takes the seat, and the secret no longer opens the room', () => {
  const { lab, pages } = runningMatch(3);
  const news = listen(pages[1], 'member');
  pages[0].room.remove(pages[2].room.me.id);
  expect(closeReasonOf(lab, pages[2])).toBe('removed');
  expect(closeReasonOf(lab, lab.reopen(pages[2]))).toBe('removed');
  expect(news.map(([{ name }, what]) => [name, what])).toEqual([['peer 2', 'removed']]);
  lab.settle();
});

test('chat reaches everyone once, round a broken link too, and is limited in length and rate', () => {
  const { lab, pages } = lobby(4);
  lab.cut([pages[1]], [pages[2]], 60_000);
  lab.clock.run(1000);
  const heard = pages.map((page) => listen(page, 'chat'));
  const sent = ['x'.repeat(300), ' ', '2', '3', '4', '5', '6'].map((text) => pages[1].room.chat(text));
  lab.clock.run(3000);
  expect(sent).toEqual([true, false, true, true, true, true, false]);
  for (const lines of heard) {
    expect(lines.map(([from, text]) => `${from.name}: ${text}`)).toEqual(
      ['x'.repeat(200), '2', '3', '4', '5'].map((text) => `peer 1: ${text}`),
    );
  }
});

test('a room can start one match in place of another, and go back to its lobby', () => {
  const { lab, pages } = runningMatch(3);
  const ends = listen(pages[2], 'matchEnd');
  pages[0].room.start({ map: 'second' });
  lab.settle();
  expect(pages[2].room.match.setup).toEqual({ map: 'second' });
  pages[0].room.returnToLobby();
  lab.clock.run(1000);
  expect([pages[2].room.phase, pages[2].room.match, ends.length]).toEqual(['lobby', null, 2]);
});

test('a match waits for a slow loader, but not for ever, and a failed load closes that room alone', async () => {
  const { lab, pages } = lobby(1);
  let finishLoading;
  const loading = new Promise((resolve) => {
    finishLoading = resolve;
  });
  const slow = lab.open({ loadGame: () => loading });
  const broken = lab.open({ loadGame: () => Promise.reject(new Error('no such map')) });
  const closings = listen(broken, 'closed');
  lab.clock.run(3000);
  pages[0].room.start(null);
  lab.clock.run(1000);
  await new Promise(setImmediate);
  expect(closings).toEqual([['load-failed', new Error('no such map')]]);
  lab.clock.run(13_000);
  expect(pages[0].room.phase).toBe('loading');
  lab.clock.run(2000);
  expect([pages[0].room.phase, slow.room.phase]).toEqual(['match', 'loading']);
  finishLoading(tinyGame);
  await new Promise(setImmediate);
  lab.settle();
});

test('a creator that blocks for seconds while loading stays coordinator, and its start is not lost', () => {
  const { lab, pages } = lobby(2);
  pages[0].room.start(null);
  pages[0].pause(5000);
  lab.clock.run(5000);
  lab.settle();
  expect(pages.map(({ room }) => [room.isCoordinator, room.match.seat])).toEqual([
    [true, 0],
    [false, 1],
  ]);
});

test.each([
  ['unload', 1500],
  ['kill', 8500],
])('when the lobby’s coordinator goes (%s), the next takes over within %i ms', (how, limitMs) => {
  const { lab, pages } = lobby(3);
  pages[0].transport[how]();
  lab.clock.run(limitMs);
  expect([pages[1].room.isCoordinator, pages[2].room.isCoordinator]).toEqual([true, false]);
});

test('a solo room plays with no network, and skips the time that it was paused', () => {
  let nowMs = 0;
  const room = soloRoom({ ...options, now: () => nowMs, readCommand: (command) => command.set([1]) });
  const play = (updates) => {
    for (let done = 0; done < updates; done++) {
      nowMs += 10;
      room.update();
    }
  };
  room.start(null);
  play(102);
  expect(room.match).toMatchObject({ tick: 60, confirmedTick: 60, seat: 0 });
  nowMs += 500;
  play(1);
  expect(room.match.predicted.state[0]).toBe(61);
});

test('settings and games that the wire cannot carry are refused by name', () => {
  const room = soloRoom(options);
  expect(() => room.configure('x'.repeat(5000))).toThrow('must fit in 4096 bytes');
  expect(() => room.start(new Date())).toThrow('setup is a Date');
  expect(() => room.configure(null, 17)).toThrow('1 to 16 seats');
  const wide = soloRoom({
    ...options,
    loadGame: () => ({ ...tinyGame, commandFields: [{ name: 'x', kind: 'axis', bits: 32 }] }),
  });
  const closings = listen({ room: wide }, 'closed');
  wide.start(null);
  expect(closings[0][1].message).toBe('The command field "x" must have 1 to 16 bits.');
});
