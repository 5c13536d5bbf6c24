import { expect, test } from 'vitest';
import { diary, lobbyOf, matchOf, stateOf } from '../memory-room.ts';

const listOf = (room, key) => room.members.map((member) => member[key]);

test('data is seen at once by its owner, the last value wins, and it reaches latecomers and outlives the host', async () => {
  const { network, rooms, enter } = await lobbyOf(diary(), [{}, {}, {}]);
  for (let count = 1; count <= 300; count++) {
    rooms[1].setData(new Map([['count', count]]));
    expect(rooms[1].me.data.get('count')).toBe(count);
    network.run(3);
  }
  network.run(1000);
  const data = [null, new Map([['count', 300]]), null];
  expect(listOf(rooms[2], 'data')).toEqual(data);
  network.crash(rooms[0]);
  await network.runUntil(() => rooms[1].isCoordinator);
  expect(listOf(await enter({ keepTrying: () => true }), 'data')).toEqual([...data, null]);
  expect(() => rooms[1].setData('x'.repeat(256))).toThrow('The data must fit in 256 bytes');
  expect(() => rooms[1].setData({ at: new Date() })).toThrow('data.at is a Date');
});

test('the step knows who holds each seat, through a rename, an absence, a reload and a stranger', async () => {
  const { network, rooms, enter } = await lobbyOf(diary({ seats: 2 }), [
    { name: 'Host', seats: 2 },
    { name: 'Ada' },
  ]);
  const [host, guest] = rooms;
  host.setData('first');
  host.setData('owl');
  host.start(null);
  await network.runUntil(() => guest.match?.confirmedTick > 0);
  const ada = { id: guest.me.id, name: 'Ada', data: null };
  expect(stateOf(guest).first).toEqual([{ id: host.me.id, name: 'Host', data: 'owl' }, ada]);
  guest.rename('Eve');
  guest.setData({ hat: 1 });
  network.run(2000);
  const eve = { ...ada, name: 'Eve', data: { hat: 1 } };
  expect([stateOf(host).players[1], stateOf(host).changes]).toEqual([eve, stateOf(guest).changes]);
  network.crash(guest);
  network.run(30_000);
  expect([stateOf(host).inputs[1], stateOf(host).players[1]]).toEqual([null, eve]);
  const back = await enter({ secret: guest.secret, name: 'Eve' });
  await network.runUntil(() => back.match && stateOf(back).inputs[1] === 0);
  expect(stateOf(back).players[1]).toEqual(eve);
  back.leave();
  await network.runUntil(() => stateOf(host).players[1] === null);
  const stranger = await enter({ name: 'Bo' });
  await network.runUntil(() => stateOf(host).inputs[1] === 0);
  expect(stateOf(host).players[1]).toEqual({ id: stranger.me.id, name: 'Bo', data: null });
});

test('a match goes on confirming while everyone changes the largest data on every frame', async () => {
  const { network, rooms } = await matchOf(diary(), [{}, {}, {}, {}]);
  let longestWait = 0;
  for (let frame = 0; frame <= 900; frame++) {
    for (const room of rooms) room.setData(`${frame}`.padEnd(249));
    network.run(17);
    longestWait = Math.max(longestWait, ...rooms.map(({ match }) => match.tick - match.confirmedTick));
  }
  expect(longestWait).toBeLessThan(120);
  const isCurrent = ({ data }) => data?.trim() === '900';
  await network.runUntil(() => rooms.every((room) => stateOf(room).players.slice(0, 4).every(isCurrent)));
  expect(rooms.map((room) => room.stats().desyncs)).toEqual([0, 0, 0, 0]);
});

test('local players are members to everyone else, come and go in a match, and keep their seats over a reload', async () => {
  const readCommand = (command, _tick, local) => command.set([700 + local]);
  const { network, rooms, enter } = await matchOf(diary(), [
    {},
    { name: 'Ada', localPlayers: 2, readCommand },
  ]);
  const [host, guest] = rooms;
  const heard = [];
  host.on('member', ({ name }, what) => heard.push(`${name} ${what}`));
  expect([listOf(host, 'name'), listOf(guest, 'isMe'), guest.match.seats]).toEqual([
    ['peer 0', 'Ada', 'Ada 2'],
    [false, true, true],
    [1, 2],
  ]);
  guest.localPlayers = 3;
  guest.rename('Bo', 2);
  guest.setData('fox', 2);
  network.run(3000);
  expect(stateOf(host).inputs.slice(0, 5)).toEqual([0, 700, 701, 702, null]);
  expect(stateOf(host).players[3]).toMatchObject({ name: 'Bo', data: 'fox' });

  const before = stateOf(host).players;
  network.crash(guest);
  await network.runUntil(() => stateOf(host).inputs[1] === null);
  const back = await enter({ name: 'Ada', secret: guest.secret, readCommand });
  await network.runUntil(() => stateOf(host).inputs[3] === 702);
  expect([back.match.seats, stateOf(host).players]).toEqual([[1, 2, 3], before]);
  back.localPlayers = 1;
  await network.runUntil(() => stateOf(host).players[2] === null);
  expect(stateOf(host).inputs.slice(0, 4)).toEqual([0, 700, null, null]);
  const all = (what) => ['Ada', 'Ada 2', 'Bo'].map((name) => `${name} ${what}`);
  expect(heard).toEqual(['Ada 3 joined', ...all('lost'), ...all('returned'), ...all('left').slice(1)]);
  expect(() => Object.assign(back, { localPlayers: 5 })).toThrow('localPlayers must be 1 to 4');
});

test('four at one page have one vote, so two others are a quorum without them', async () => {
  const { network, rooms } = await matchOf(diary(), [{ localPlayers: 4 }, {}, {}]);
  const { confirmedTick } = rooms[1].match;
  network.cut(rooms[0], 4000);
  network.run(3500);
  expect(rooms[1].match.confirmedTick - confirmedTick).toBeGreaterThan(100);
  expect(rooms[1].lineage).toHaveLength(1);
});

test('a local player for whom there is no seat waits, and can be given one', async () => {
  const { network, rooms } = await lobbyOf(diary(), [{ seats: 2 }, { localPlayers: 2 }]);
  expect(listOf(rooms[0], 'seat')).toEqual([0, 1, null]);
  rooms[0].assignSeat(listOf(rooms[0], 'id')[2], 0);
  await network.runUntil(() => `${listOf(rooms[1], 'seat')}` === ',1,0');
});

test('a match starts with the seats that the host gives, and only the host may', async () => {
  const { network, rooms } = await lobbyOf(diary(), [{}, { localPlayers: 2 }, {}]);
  const [host, guest] = rooms;
  const ids = listOf(host, 'id');
  const calls = (room) => [
    room.configure(1),
    room.assignSeat(ids[0], 5),
    room.setLocked(true),
    room.returnToLobby(),
    room.start(null, { seats: [ids[2], null, ids[0], ids[1]] }),
  ];
  expect([...calls(guest), guest.remove(ids[3])]).toEqual(Array(6).fill(false));
  network.run(1000);
  expect([host.phase, host.locked]).toEqual(['lobby', false]);
  expect(calls(host)).toEqual(Array(5).fill(true));
  await network.runUntil(() => rooms.every(({ match }) => match?.confirmedTick > 0));
  expect(rooms.map(({ match }) => match.seats)).toEqual([[2], [3, 0], [null]]);
  expect(
    stateOf(guest)
      .first.slice(0, 4)
      .map((player) => player?.id),
  ).toEqual([ids[2], undefined, ids[0], ids[1]]);
  expect(() => host.start(null, { seats: [ids[0], ids[0]] })).toThrow('has a seat already');
  expect(() => host.start(null, { seats: ['nobody'] })).toThrow("no member's id");
});

test.each([
  ['throws', (state) => state.missing.x, 'Cannot read properties of undefined'],
  ['leaves what cannot be kept', (state) => state.said.push(new Date()), 'said[0] is a Date'],
])('a step that %s closes each room once, with the error', async (_, flaw, message) => {
  const game = diary({ step: (state, inputs) => inputs[1]?.x && flaw(state) });
  const readCommand = (command, tick) => command.set([Number(tick >= 90)]);
  const { network, rooms } = await matchOf(game, [{}, { readCommand }], { link: {} });
  const closes = [];
  for (const room of rooms) room.on('closed', (reason, error) => closes.push([reason, error.message]));
  network.run(15_000);
  expect(closes.length).toBeGreaterThan(0);
  for (const close of closes) expect(close).toEqual(['game-error', expect.stringContaining(message)]);
  expect(closes).toHaveLength(rooms.filter(({ phase }) => phase === 'closed').length);
});
