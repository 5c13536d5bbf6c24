import { expect, test } from 'vitest';
import { stress, syncTest } from '../../../src/api/net.ts';
import {
  GamePlayback,
  gameReplayToLines,
  readGameReplay,
  recordRoom,
  verifyGameReplay,
} from '../../../src/api/replay.ts';
import { diary, lobbyOf, matchOf, outcomeOf, stateOf } from '../memory-room.ts';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const saidBy = (room, seat) => stateOf(room).said.filter((line) => line.seat === seat);

test.each([
  [2, 1, 2000],
  [2, 0, 2000],
  [3, 0, 4000],
  [3, 2, 8000],
  [2, 1, 14_000],
  [3, 0, 40_000],
])(
  'of %i, peer %i types across a gap of %i ms, and each letter comes once and in order',
  async (count, typist, gapMs) => {
    const { network, rooms } = await matchOf(diary(), Array(count).fill({}));
    const outcomes = [];
    for (const [at, letter] of LETTERS.entries()) {
      if (at === 4) network.cut(rooms[typist], gapMs);
      outcomes.push(outcomeOf(rooms[typist].act('say', letter)));
      network.run(gapMs / 15);
    }
    await network.runUntil(() => rooms.every((room) => saidBy(room, typist).length >= 26), 60_000);
    network.run(3000);
    for (const room of rooms) expect(saidBy(room, typist).map(({ what }) => what)).toEqual(LETTERS);
    await network.runUntil(() => outcomes.every(({ value }) => value >= 0));
    // In a longer gap the typist goes on alone, and is answered with the ticks of its own history.
    if (gapMs < 5000) expect(outcomes).toEqual(saidBy(rooms[0], typist).map(({ tick }) => ({ value: tick })));
  },
);

test('an action is predicted at once, and each run has a payload of its own, with its types', async () => {
  class Card {
    plays = 0;
    marks = new Set([1n]);
  }
  const play = (state, card) => state.said.push(Object.assign(card, { plays: card.plays + 1 }));
  const readCommand = (command, tick) => command.set([tick]);
  const { network, rooms } = await matchOf(diary({ classes: { Card }, actions: { play } }), [
    { readCommand },
    {},
  ]);
  rooms[1].inputDelay = 0;
  network.run(100);
  rooms[1].act('play', new Card());
  network.run(35);
  expect([rooms[1].match.predicted.state.said.length, stateOf(rooms[1]).said.length]).toEqual([1, 0]);
  network.run(1000);
  for (const room of rooms)
    expect(stateOf(room).said).toStrictEqual([Object.assign(new Card(), { plays: 1 })]);
});

test('a flood of the largest payloads waits its turn, and makes nobody late', async () => {
  const { network, rooms } = await matchOf(diary(), [{}, {}, {}]);
  for (let at = 0; at < 60; at++) rooms[1].act('say', `${at}`.padEnd(1015, '.'));
  for (let at = 0; at < 500; at++) rooms[2].act('say', at);
  await network.runUntil(() => {
    expect(rooms[0].members.some(({ late }) => late)).toBe(false);
    return rooms.every((room) => stateOf(room).said.length === 560);
  });
  expect(saidBy(rooms[0], 1).map(({ what }) => Number.parseInt(what, 10))).toEqual([...Array(60).keys()]);
  expect(saidBy(rooms[0], 2).map(({ what }) => what)).toEqual([...Array(500).keys()]);
});

test('a mistake is thrown where it is made, and the promise rejects when there is no match or seat', async () => {
  const { network, rooms } = await lobbyOf(diary(), [{}, {}, { spectate: true }, {}]);
  const [host, guest, watcher, removed] = rooms;
  await expect(guest.act('say')).rejects.toThrow('there is no match');
  host.start(null);
  await network.runUntil(() => rooms.every(({ match }) => match?.confirmedTick > 0));
  await expect(watcher.act('say')).rejects.toThrow('has no seat');
  expect(() => guest.act('toString')).toThrow('no action "toString". It has say.');
  expect(() => guest.act('say', { at: new Date() })).toThrow('payload.at is a Date');
  expect(() => guest.act('say', 'x'.repeat(1024))).toThrow('must fit in 1024 bytes');
  expect(() => guest.act('say', 1, 1)).toThrow('local must be 0 to 0');
  host.remove(removed.me.id);
  const late = outcomeOf(removed.act('say'));
  await network.runUntil(() => late.message);
  network.cut(guest, 1500);
  for (let left = 1024; left > 1; left--) guest.act('say');
  const cut = outcomeOf(guest.act('say'));
  expect(() => guest.act('say')).toThrow('At most 1024');
  host.returnToLobby();
  await network.runUntil(() => cut.message);
  expect(cut.message).toMatch('The match ended');
});

test("a local player who goes is answered by what ran, and a reloaded page's actions are its own", async () => {
  const { network, rooms, enter } = await matchOf(diary(), [{}, { localPlayers: 2 }]);
  const outcomes = LETTERS.map((letter) => outcomeOf(rooms[1].act('say', letter.repeat(1000), 1)));
  rooms[1].act('say', 'before');
  rooms[1].localPlayers = 1;
  await network.runUntil(() => outcomes.at(-1).message);
  const ran = saidBy(rooms[1], 2).map(({ tick }) => ({ value: tick }));
  expect(outcomes).toEqual([
    ...ran,
    ...Array(26 - ran.length).fill({ message: expect.stringMatching('no seat') }),
  ]);
  network.crash(rooms[1]);
  const back = await enter({ secret: rooms[1].secret });
  await network.runUntil(() => back.match);
  const after = outcomeOf(back.act('say', 'after'));
  await network.runUntil(() => after.value);
  expect(saidBy(back, 1)).toMatchObject([{ what: 'before' }, { what: 'after', tick: after.value }]);
});

test('a latecomer catches up with a large state through actions and changes of data', async () => {
  const noise = ({ random }) => Uint8Array.from({ length: 60_000 }, () => random() * 256);
  const game = diary({
    init: (context) => ({ said: [], players: [], changes: [], noise: noise(context) }),
    tickRate: 20,
  });
  const { network, rooms, enter } = await matchOf(game, [{}, {}]);
  const late = await enter({});
  for (let count = 0; !late.match; count++) {
    expect(count).toBeLessThan(200);
    rooms[1].act('say', count);
    rooms[0].setData(count);
    network.run(100);
  }
  network.run(3000);
  expect([stateOf(late).said, stateOf(late).changes]).toEqual([
    stateOf(rooms[0]).said,
    stateOf(rooms[0]).changes,
  ]);
  expect(late.stats().desyncs).toBe(0);
});

test('a plain game is given actions and players', async () => {
  const create = () => {
    const state = new Int32Array(2);
    const step = (_commands, _humans, { actions, players }) => {
      for (const { seat, payload } of actions) state[seat] += (payload.x ?? 0) + players[seat].name.length;
    };
    return { state, step, checksum: () => state[0] * 9973 + state[1], describe: String };
  };
  const game = { commandFields: diary().commandFields, seats: 2, actions: ['add'], create };
  const { network, rooms } = await matchOf(game, [{}, { name: 'Ada' }]);
  rooms[1].act('add', { x: 100 });
  network.run(1000);
  expect([...stateOf(rooms[0])]).toEqual([0, 103]);
  expect(syncTest(game, { ticks: 100 }).ok).toBe(true);
});

test('replays hold the actions, the players, the setup and the values, in both forms', async () => {
  const game = diary({ commandFields: [{ name: 'x', kind: 'value', bits: 8, min: -1, max: 1 }] });
  const readCommand = (command, tick) => command.set([(tick % 200) - 100]);
  const { network, rooms, enter } = await lobbyOf(game, [{ readCommand }, { name: 'Ada' }]);
  const recordings = [recordRoom(rooms[0])];
  rooms[0].setData({ hat: 'red' });
  rooms[0].start(new Map([[1, 2]]));
  await network.runUntil(() => rooms[1].match?.confirmedTick > 0);
  recordings.push(recordRoom(await enter({})));
  for (const what of [{ x: 1 }, null, undefined, new Set([1]), 'last']) {
    rooms[1].act('say', what);
    rooms[1].setData(what);
    network.run(900);
  }
  for (const recording of recordings) {
    const binary = readGameReplay(recording.toBytes());
    const text = [...gameReplayToLines(binary)].join('\n');
    expect(text).toMatch('"actions":[{"seat":1,"name":"say","payload":"last"}]');
    for (const replay of [binary, readGameReplay(text)]) {
      expect([verifyGameReplay(replay, game).ok, replay.header.setup]).toEqual([true, new Map([[1, 2]])]);
      const playback = new GamePlayback(replay, game);
      playback.seek(playback.lastTick);
      expect(playback.simulation.state.said).toEqual(stateOf(rooms[0]).said);
      playback.seek(stateOf(rooms[0]).said[3].tick);
      expect(playback.actions).toEqual([{ seat: 1, name: 'say', payload: new Set([1]) }]);
      expect(playback.players[0].data).toEqual({ hat: 'red' });
    }
    expect(() => new GamePlayback(binary, { ...game, actions: [] })).toThrow(
      'the action "say", which this game lacks',
    );
  }
});

test('the sync test and stress drive actions and data by themselves, or by a script', () => {
  let hidden = 0;
  const leak = (state) => Object.assign(state, { said: [hidden++] });
  const inAction = diary({ actions: { leak } });
  const inData = diary({ actions: {}, step: (state, _, { players }) => players[0]?.data && leak(state) });
  const onRequest = diary({ actions: { say: (state, what) => what === 'leak' && leak(state) } });
  const input = (_seat, _random, player) => () => player.act('say', 'leak');
  for (const options of [{ game: inAction }, { game: inData }, { game: onRequest, input }]) {
    expect(syncTest(options.game, { ...options, runs: 5 }).mismatch?.fields[0]).toMatch(/^said/);
    expect(stress({ ...options, seconds: 30 }).failures).toHaveLength(1);
  }
  expect(syncTest(onRequest, { ticks: 100 }).ok).toBe(true);
});

test('a game whose init counts on a first player can be tested', () => {
  const game = diary({
    init: ({ players }) => ({ host: players[0].name, said: [], players: [], changes: [] }),
  });
  expect([syncTest(game, { ticks: 20 }).ok, stress({ game, seconds: 1 }).failures]).toEqual([true, []]);
});
