import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import {
  diffGameReplays,
  GamePlayback,
  gameReplayToLines,
  loadReplayMap,
  readGameReplay,
  readReplay,
  recordRoom,
  verifyGameReplay,
  verifyReplay,
} from '../../src/api/replay.ts';
import { Lab } from '../../src/lab/lab.ts';
import { tinyGame } from '../../src/lab/tiny-game.ts';
import { FIELDS, fleet } from '../net/any-game.ts';

const game = fleet({ seats: 12, tickRate: 30, extra: ({ setup }) => ({ level: setup?.level }) });
const HEADER = {
  format: 'coldsnap-replay',
  version: 2,
  game: { commandFields: FIELDS, seats: 12, tickRate: 30 },
};
const written = (...lines) =>
  readGameReplay([HEADER, ...lines].map((line) => JSON.stringify(line)).join('\n'));
const textOf = (replay) => [...gameReplayToLines(replay)].join('\n');
const checksums = new Map();
let early, late;

/** The logs of a host, and of a peer who joins after 5 s. */
function play(played, onConfirmed = () => {}) {
  const lab = new Lab({ game: played, setup: { level: 3 }, seed: 9 });
  const recordings = [];
  lab.observers.push(({ room }) => recordings.push(recordRoom(room)));
  lab.startMatch(2)[0].room.on('confirmed', onConfirmed);
  lab.clock.run(5000);
  lab.open();
  lab.clock.run(4000);
  return [0, 2].map((peer) => readGameReplay(recordings[peer].toBytes()));
}

beforeAll(() => {
  [early, late] = play(game, (simulation, tick) => checksums.set(tick, simulation.checksum()));
});

test("a room's logs verify and agree, a latecomer's and a flat game's too", () => {
  expect(early.header).toMatchObject({ setup: { level: 3 }, seed: 9, names: { 0: 'peer 0', 1: 'peer 1' } });
  expect(late.segments.map(({ reason }) => reason)).toEqual(['join']);
  for (const replay of [early, late]) {
    const { ok, checksumsCompared, ticks, checksum } = verifyGameReplay(replay, game);
    expect([ok, checksumsCompared > 3, checksum]).toEqual([true, true, checksums.get(ticks)]);
  }
  expect(diffGameReplays(early, late, game)).toMatchObject({ same: true });
  expect(play(tinyGame).map((replay) => verifyGameReplay(replay, tinyGame).ok)).toEqual([true, true]);
});

test('a seek in either direction gives the state that the room confirmed', () => {
  const playback = new GamePlayback(early, game);
  for (const tick of [250, 30, 121, 120]) {
    playback.seek(tick);
    expect(playback.simulation.checksum()).toBe(checksums.get(tick));
  }
  expect(playback.fields()).toMatchObject({ level: 3, 'ships.size': 2 });
});

test('the text form holds all of it', () => {
  for (const replay of [early, late]) {
    const copy = readGameReplay(textOf(replay));
    expect([textOf(copy), verifyGameReplay(copy, game)]).toEqual([
      textOf(replay),
      verifyGameReplay(replay, game),
    ]);
  }
});

test('a game whose rules have changed fails at the first checksum after the change', () => {
  const changed = fleet({
    seats: 12,
    tickRate: 30,
    extra: () => ({ level: 3 }),
    flaw: (state, _, { tick }) => tick === 100 && state.level++,
  });
  expect(verifyGameReplay(early, changed)).toMatchObject({
    ok: false,
    lastGoodTick: 90,
    firstMismatchTick: 105,
  });
});

test('in a written log a command seats a person and null unseats them, and a diff names what follows', () => {
  const log = (turn) =>
    written(
      { tick: 0, commands: { 11: { turn: 1 } } },
      { tick: 3, commands: { 11: { turn } } },
      { tick: 6, commands: { 11: null } },
    );
  const playback = new GamePlayback(log(1), game);
  playback.seek(5);
  expect([playback.inputs[0], playback.inputs[11]]).toEqual([null, { turn: 1, fire: 0 }]);
  playback.seek(7);
  expect(playback.simulation.state.ships.size).toBe(0);
  expect(diffGameReplays(log(1), log(0), game)).toMatchObject({
    tick: 3,
    commands: [{ field: 'commands[11].turn', left: 1, right: 0 }],
    fields: [{ field: 'ships.get(11).x' }, { field: 'ships.get(11).history' }],
  });
});

test.each([
  [() => written({ tick: 0, commands: { 12: {} } }), 'line 2: "commands.12" is not known'],
  [() => written({ tick: 0, commands: { 0: { trun: 1 } } }), 'the keys are turn, fire'],
  [() => written({ tick: 0, commands: { 0: { turn: 2 } } }), 'from -2 to 1, not 2'],
  [() => written({ tick: 5, segment: 'join', snapshot: '!' }), 'must be base64'],
  [
    () => new GamePlayback(written({ tick: 5, segment: 'join', snapshot: 'AAAA' }), game),
    'cannot load the snapshot at tick 5',
  ],
  [() => new GamePlayback(written(), fleet()), "its seats is 12, and this game's is 8"],
  [() => readReplay(JSON.stringify(HEADER)), 'another game than freeze tag'],
  [
    () => readGameReplay('{"format": "coldsnap-replay", "version": 1, "level": "station"}'),
    'a replay of freeze tag',
  ],
])('a log that cannot be played says why: %#', (open, message) => {
  expect(open).toThrow(
    expect.objectContaining({ name: 'ReplayError', message: expect.stringContaining(message) }),
  );
});

test('a written log of freeze tag warns once of commands for a seat that is not in play', () => {
  const header = '{"format": "coldsnap-replay", "version": 1, "level": "station", "rules": {"teamSize": 1}}';
  const line = (seat) => `{"tick": 0, "commands": {"${seat}": {"forward": 127}}}`;
  expect(readReplay([header, line(1)].join('\n')).warnings).toBeUndefined();
  expect(readReplay([header, line(1), line(2), line(2)].join('\n')).warnings).toEqual([
    'line 3: seat 2 has commands, but with a teamSize of 1 only seats 0 to 1 play',
  ]);
});

test('the library plays a replay of a Quake 3 map, from a .bsp or a .pk3', () => {
  for (const [log, file] of [
    ['golden/v1/yard.coldsnap', 'golden/v1/yard.bsp'],
    ['release/1/pond.coldsnap', 'release/1/ponds.pk3'],
  ]) {
    const replay = readReplay(readFileSync(`tests/${log}`));
    expect(verifyReplay(replay, { map: loadReplayMap(replay, readFileSync(`tests/${file}`)) }).ok).toBe(true);
    expect(() => loadReplayMap(replay, new Uint8Array(99))).toThrow(
      expect.objectContaining({ problem: 'needs-map' }),
    );
  }
});
