import { expect, test } from 'vitest';
import { createMemoryNetwork } from '../../../src/api/net.ts';
import { tinyGame } from '../../../src/lab/tiny-game.ts';
import { listen, runningMatch, runUntilPlaying, tinyLab } from '../support.ts';

const SEEDS = [1, 2, 3, 4, 5];

test.each([null, 5])('a request for seat %s that crosses the start is granted', (seat) => {
  const lab = tinyLab();
  const [host, guest] = lab.gather(2);
  guest.room.chooseSeat(seat);
  host.room.start(null);
  lab.clock.run(2000);
  host.room.start(null);
  lab.settle();
  expect(guest.room.match.seat).toBe(seat);
});

test('a player who asks to watch during a match does so from the next', () => {
  const { lab, pages } = runningMatch(2);
  pages[1].room.chooseSeat(null);
  lab.clock.run(2000);
  expect(pages[1].room.match.seat).toBe(1);
  pages[0].room.returnToLobby();
  expect(pages[0].room.members.map(({ seat }) => seat)).toEqual([0, null]);
});

test('a host that does not lead sees its settings at once, and everyone soon does', () => {
  const { lab, pages } = runningMatch(3);
  lab.cut([pages[0]], pages, 1500);
  lab.clock.run(4000);
  const { room } = pages[0];
  room.configure({ arena: 'floes' });
  room.configure({ ...room.settings, limit: 3 });
  expect([room.isCoordinator, room.roster.isLeader]).toEqual([true, false]);
  lab.clock.run(1000);
  for (const page of pages) expect(page.room.settings).toEqual({ arena: 'floes', limit: 3 });
  room.returnToLobby();
  lab.clock.run(3000);
  expect(room.roster.isLeader).toBe(true);
});

test('a seat is freed two minutes after its holder went, however often the host changes', () => {
  const { lab, pages } = runningMatch(2, { link: { roundTripMs: 20, jitterMs: 0, lossPercent: 0 } });
  pages[0].room.configure(null, 6);
  for (let round = 0; round < 6; round++) {
    runUntilPlaying(lab, lab.open());
    lab.living[0].transport.kill();
    lab.clock.run(34_000);
  }
  expect(lab.pages.at(-1).room.match.seat).not.toBeNull();
});

test('on a link that loses nothing, leaving is always heard as leaving', async () => {
  const heard = new Set();
  for (let seed = 1; seed <= 40; seed++) {
    const network = createMemoryNetwork({ link: { roundTripMs: 40, jitterMs: 2 }, seed });
    const host = network.createRoom({ loadGame: () => tinyGame });
    await network.runUntil(() => host.phase === 'lobby');
    const guest = network.joinRoom({ loadGame: () => tinyGame });
    await network.runUntil(() => guest.phase === 'lobby');
    host.on('member', (_member, what) => heard.add(what));
    guest.leave();
    network.run(1500);
  }
  expect([...heard]).toEqual(['left']);
});

test.each(SEEDS)('guests hear each other’s chat from the moment that one joins (seed %i)', (seed) => {
  const lab = tinyLab({ seed });
  const [, guest] = lab.gather(2);
  const newcomer = lab.open();
  const heard = [guest, newcomer].map((page) => listen(page, 'chat'));
  newcomer.room.on('joined', () => newcomer.room.chat('hello'));
  guest.room.on('member', () => guest.room.chat('welcome'));
  lab.clock.run(5000);
  for (const lines of heard) expect(lines.map(([, text]) => text).sort()).toEqual(['hello', 'welcome']);
});
