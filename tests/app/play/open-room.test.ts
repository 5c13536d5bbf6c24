// @vitest-environment happy-dom
// `openRoom` and the seat that it keeps, on the lab's network and clock.
import { beforeEach, expect, test, vi } from 'vitest';
import { VirtualNetwork } from '../../../src/lab/network.ts';
import { Random } from '../../../src/lab/random.ts';
import { tinyGame } from '../../../src/lab/tiny-game.ts';
import { VirtualClock } from '../../../src/lab/virtual-clock.ts';
import { SeatKeeper } from '../../../src/net/peerjs/seat-keeper.ts';
import { memoryStorage } from '../support.ts';

const lab = {};

function startTicker(signal, pulse) {
  const { page } = lab;
  const beat = () => {
    if (signal.aborted || page.isGone) return;
    lab.clock.after(50, beat);
    inTab(page.tab, pulse);
  };
  lab.clock.after(0, beat);
}

// Test files share their modules, so these stand in only while `openRoom` is loaded.
const STAND_INS = Object.entries({
  '../../../src/net/peerjs/peerjs-transport.ts': { createPeerJsTransport: async () => lab.connect() },
  '../../../src/net/peerjs/ticker.ts': { startTicker },
});
vi.resetModules();
for (const [path, module] of STAND_INS) vi.doMock(path, () => module);
const { openRoom } = await import('../../../src/net/peerjs/open-room.ts');
for (const [path] of STAND_INS) vi.doUnmock(path);
vi.resetModules();

const code = 'K7M2QX';
let navigation;

function inTab(tab, work) {
  vi.stubGlobal('sessionStorage', tab);
  return work();
}

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  vi.stubGlobal('localStorage', memoryStorage());
  lab.clock = new VirtualClock();
  const network = new VirtualNetwork(lab.clock, new Random(1), {
    roundTripMs: 40,
    jitterMs: 0,
    lossPercent: 0,
  });
  let machines = 0;
  lab.connect = () => Object.assign(lab.page, { transport: network.createTransport(machines++) }).transport;
  navigation = 'navigate';
  vi.stubGlobal('performance', {
    now: () => lab.clock.nowMs,
    getEntriesByType: () => [{ type: navigation }],
  });
  for (const method of ['addEventListener', 'removeEventListener'])
    vi.stubGlobal(method, (...given) => lab.page.window[method](...given));
  return () => void vi.useRealTimers().unstubAllGlobals();
});

async function pass(ms, isDone = () => false) {
  for (let left = ms; left > 0 && !isDone(); left -= 200) {
    lab.clock.run(200);
    await vi.advanceTimersByTimeAsync(200);
  }
}

/** Loads a page in a tab, and waits until it is in the room or has failed. */
async function open(options = {}, tab = memoryStorage()) {
  const page = { tab, window: new EventTarget(), startMs: lab.clock.nowMs };
  lab.page = page;
  page.seat = inTab(tab, () => new SeatKeeper(code));
  const entry = { game: tinyGame, input: () => ({}), code, lobby: true, iceServers: [], seat: page.seat };
  openRoom({ ...entry, ...options }).then(
    (room) => Object.assign(page, { room }),
    ({ cause }) => Object.assign(page, { cause }),
  );
  await pass(60_000, () => page.room || page.cause);
  page.tookMs = lab.clock.nowMs - page.startMs;
  await pass(400);
  return page;
}

function crash(page) {
  page.isGone = true;
  page.transport.kill();
  page.transport.releaseCode();
}

function close(page) {
  inTab(page.tab, () => page.window.dispatchEvent(new Event('pagehide')));
  page.isGone = true;
  page.transport.unload();
}

const keptIn = (tab = memoryStorage(), room = code) => inTab(tab, () => new SeatKeeper(room).kept);

test("a closed tab's player gets back into a locked room from one new tab, with their notes", async () => {
  const [ana, ben] = [await open(), await open({ name: 'Ben' })];
  const { id } = ben.room.me;
  ben.seat.notes = () => ({ muted: ['x'] });
  ana.room.setLocked(true);
  close(ben);
  expect(keptIn(memoryStorage(), 'OTHER')).toBeUndefined();
  const again = await open();
  expect(again.room.me).toMatchObject({ id, seat: 1 });
  expect(again.seat.kept).toMatchObject({ name: 'Ben', notes: { muted: ['x'] } });
  expect(keptIn()).toBeUndefined();
});

test('a living tab keeps its seat, from a duplicate too, and a killed one loses it', async () => {
  const ana = await open();
  await pass(30_000);
  expect([keptIn(), keptIn(memoryStorage(new Map(ana.tab.entries)))]).toEqual([undefined, undefined]);
  crash(ana);
  await pass(11_000);
  expect(keptIn().secret).toBe(ana.room.secret);
});

test('a tab that is reloaded after a crash has its seat at once', async () => {
  const ana = await open();
  crash(ana);
  navigation = 'reload';
  expect(keptIn(ana.tab).secret).toBe(ana.room.secret);
});

test('tabs that reload together each get their own seat, unless another tab has taken it', async () => {
  const pages = [await open(), await open(), await open()];
  pages.forEach(close);
  const secrets = pages.map(({ room }) => room.secret);
  expect(keptIn().secret).toBe(secrets[2]);
  expect(pages.map(({ tab }) => keptIn(tab)?.secret)).toEqual([secrets[0], secrets[1], undefined]);
});

test('a tab gets its own seat although another, going at the same moment, wrote back an older list', async () => {
  const [ana, ben] = [await open(), await open()];
  const before = localStorage.getItem('coldsnap.seats');
  vi.setSystemTime(Date.now() + 100);
  close(ana);
  localStorage.setItem('coldsnap.seats', before);
  close(ben);
  const secrets = [ana, ben].map(({ tab }) => keptIn(tab)?.secret);
  expect(secrets).toEqual([ana.room.secret, ben.room.secret]);
});

test('leaving forgets the seat', async () => {
  const ana = await open();
  inTab(ana.tab, () => ana.room.leave());
  close(ana);
  expect([ana.tab.entries.size, keptIn(ana.tab)]).toEqual([0, undefined]);
});

test('seats that releases stored are found, and damaged ones are ignored', () => {
  const tabWith = (key, text) => memoryStorage(new Map([[key, text]]));
  const first = { code, secret: 'abc', name: 'Ana', alone: true, pageGone: true };
  const second = {
    ...first,
    secret: 'def',
    datedMs: Date.now(),
    watches: true,
    choices: { rotatedAfter: 2 },
  };
  localStorage.setItem('coldsnap.seats', '[{"code":7}]');
  expect(keptIn(tabWith('coldsnap.seat', '{'))).toBeUndefined();
  expect(keptIn(tabWith('coldsnap.seat', JSON.stringify(first)))).toMatchObject(first);
  expect(keptIn(tabWith(`coldsnap.secret.${code}`, 'xyz')).secret).toBe('xyz');
  localStorage.setItem('coldsnap.seats', JSON.stringify([second]));
  expect(keptIn()).toMatchObject({ secret: 'def', notes: { watches: true, choices: { rotatedAfter: 2 } } });
});

test('a room opens again with its seats, and locks once everyone is back', async () => {
  const [ana, ben] = [await open(), await open()];
  ana.room.assignSeat(ana.room.me.id, 3);
  ana.room.assignSeat(ben.room.me.id, 2);
  ana.room.setLocked(true);
  await pass(400);
  [ana, ben].forEach(close);
  const host = await open({ create: false }, ana.tab);
  expect([host.room.me.seat, host.room.locked]).toEqual([3, false]);
  const guest = await open({ create: false }, ben.tab);
  expect([guest.room.me.seat, guest.room.locked]).toEqual([2, true]);
});

test('someone who was alone has their room again at once, and it locks after 30 s without the absent', async () => {
  const [ana, ben] = [await open(), await open()];
  ana.room.setLocked(true);
  crash(ben);
  await pass(15_000);
  close(ana);
  const { room, tookMs } = await open({}, ana.tab);
  expect([tookMs < 1000, room.locked]).toEqual([true, false]);
  await pass(30_000);
  expect(room.locked).toBe(true);
});

test('`create` insists on a new room or on an old one, and `signal` gives up', async () => {
  expect((await open({ create: false })).cause).toBe('not-found');
  const entering = new AbortController();
  const keepTrying = () => !entering.abort();
  expect((await open({ create: false, keepTrying, signal: entering.signal })).cause).toBe('left');
  expect((await open({ create: true })).room.isCoordinator).toBe(true);
  expect((await open({ create: true })).cause).toBe('code-taken');
});
