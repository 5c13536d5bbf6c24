// The newest version of each kind must describe the live code. When one of these fails, add a version.
import { expect, test } from 'vitest';
import { Recorder, readReplay } from '../../src/api/replay.ts';
import { IMPORTER_VERSION } from '../../src/level/quake/version.ts';
import { BlockWriter, unpackBlock } from '../../src/replay/block.ts';
import { FORMAT_VERSION } from '../../src/replay/format.ts';
import { importerOf } from '../../src/replay/freeze-tag/find-level.ts';
import { FORMAT_VERSIONS, formatVersion, layoutOf } from '../../src/replay/freeze-tag/versions.ts';
import { moverOfThing, seatOfThing, Thing } from '../../src/sim/collision/trace.ts';
import { COMMAND_FIELDS, createCommands, ROW_WORDS } from '../../src/sim/command.ts';
import { createRules } from '../../src/sim/rules.ts';
import { MAX_SEATS, NONE } from '../../src/sim/seats.ts';
import { createWorld } from '../../src/sim/step.ts';
import { SIMULATION_VERSIONS, simulationVersion } from '../../src/sim/versions.ts';
import { levelOf } from '../level/quake/build-map.ts';
import { HEADER, logOf, refusalOf } from './matches.ts';

test('the newest format holds every field and seat, or recordings would lose some', () => {
  const live = { seats: MAX_SEATS, fields: COMMAND_FIELDS.map(({ name }) => name) };
  expect(formatVersion(), 'add a version in src/replay/freeze-tag/versions.ts').toMatchObject(live);
});

test('the newest simulation has every seat', () => {
  expect(simulationVersion().seats, 'add a version in src/sim/versions.ts').toBe(MAX_SEATS);
});

test('versions are numbered by their places', () => {
  expect(FORMAT_VERSIONS.length).toBe(FORMAT_VERSION);
  expect(SIMULATION_VERSIONS.map(({ number }) => number)).toEqual(SIMULATION_VERSIONS.map((_, at) => at + 1));
});

test("no seat's body has the number of a mover", () => {
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const thing = Thing.FirstSeat + seat;
    expect([seatOfThing(thing), moverOfThing(thing)], 'see the comment on Thing').toEqual([seat, NONE]);
  }
});

test('a format with fewer columns fills its own by name, and leaves the rest 0', () => {
  const writer = new BlockWriter(layoutOf({ ...formatVersion(), seats: 2, fields: ['yaw', 'forward'] }));
  writer.add(Int32Array.from({ length: ROW_WORDS }, (_, at) => at + 1));
  const commands = createCommands(unpackBlock(writer.take(1)));
  const second = COMMAND_FIELDS.length;
  expect(commands.slice(0, 3).map(({ forward, right, yaw }) => [forward, right, yaw])).toEqual([
    [1, 0, 4],
    [second + 1, 0, second + 4],
    [0, 0, 0],
  ]);
});

test('a world leaves the seats that its version lacks out of its state, and a view on it keeps the version', () => {
  const version = { ...simulationVersion(), seats: 6 };
  const world = createWorld(levelOf().physics, createRules({ teamSize: 1 }), 1, undefined, version);
  expect(Object.keys(world.layout.save(world.words)).filter((name) => /^players\[[5-9]/.test(name))).toEqual([
    'players[5].seat',
    'players[5].team',
  ]);
  expect(world.over(world.words.slice()).version).toBe(version);
});

test('a recording says which importer read its map', () => {
  const { header } = readReplay(new Recorder({ level: levelOf(), rules: createRules(), seed: 1 }).toBytes());
  expect(importerOf(header)).toBe(IMPORTER_VERSION);
});

test('a replay whose map a newer importer read asks for an update', () => {
  const level = { name: 'pond', importer: IMPORTER_VERSION + 1 };
  expect(refusalOf(() => readReplay(logOf({ ...HEADER, level })))).toMatchObject({
    problem: 'newer',
    message: expect.stringContaining(`map importer version ${IMPORTER_VERSION + 1}`),
  });
});
