import { expect, test } from 'vitest';
import { stress, syncTest } from '../../src/api/net.ts';
import { countUndone, freezeTagSetup } from '../../src/cli/freeze-tag-lab.ts';
import { Lab } from '../../src/lab/lab.ts';
import { Random } from '../../src/lab/random.ts';
import { restlessInput } from '../../src/lab/restless-input.ts';
import { loadArena } from '../../src/level/arenas/index.ts';
import { compileLevel } from '../../src/sim/collision/compile.ts';
import { COMMAND_FIELDS, COMMAND_WORDS } from '../../src/sim/command.ts';
import { createRules } from '../../src/sim/rules.ts';
import { box, levelData, REST, vector } from '../sim/stage.ts';
import { listen } from './support.ts';

const level = loadArena('station');
const rules = createRules({ teamSize: 2 });
const { game } = freezeTagSetup(level, rules, 'restless');

test('two peers on the reference link equal a run with no network at every confirmed tick', () => {
  const script = (seat) => restlessInput(COMMAND_FIELDS, new Random(seat));
  const lab = new Lab({ game, input: script });
  const checksums = [[], []];
  lab.observers.push(({ room, machine }) =>
    room.on('confirmed', (match) => checksums[machine].push(match.checksum())),
  );
  const pages = lab.startMatch(2);
  lab.clock.run(21_000);

  const offline = game.create();
  const players = [script(0), script(1)];
  const commands = new Int32Array(8 * COMMAND_WORDS);
  const expected = Array.from({ length: 1200 }, () => {
    for (const [seat, read] of players.entries()) read(commands.subarray(seat * COMMAND_WORDS));
    offline.step(commands, 0b11, { players: pages.map(({ room }) => room.me) });
    return offline.checksum();
  });
  for (const [index, { room }] of pages.entries()) {
    expect(checksums[index].slice(0, 1200)).toEqual(expected);
    expect(room.stats().rollbacks).toBeGreaterThan(500);
  }
});

test('freeze tag, bots and all, is the same when every tick is rolled back', () => {
  expect(syncTest(game, { ticks: 1800 })).toMatchObject({ hazards: [], mismatch: null, rollbacks: 1800 });
});

/** Nowhere to hide and no pause between rounds, so that half a minute holds many close calls. */
function bareFloor() {
  const corners = [
    [-350, -200],
    [350, 200],
    [-350, 200],
    [350, -200],
  ];
  const spawns = corners.map(([x, y], seat) => ({
    position: vector([x, y, REST]).toPoint(),
    yaw: (seat & 1) * 32_768,
    team: seat & 1,
  }));
  return {
    physics: compileLevel({ ...levelData(), spawns, brushes: [box([-500, -500, -64], [500, 500, 0])] }),
  };
}

const BRAWL_RULES = createRules({
  teamSize: 2,
  botSkill: 2,
  scoreLimit: 99,
  warmth: 50,
  beamRefireTicks: 30,
  thawTicks: 10,
  thawRadius: 300,
  warmupTicks: 0,
  countdownTicks: 0,
  roundEndTicks: 6,
  spawnProtectionTicks: 0,
});

test('in a fight, rollback undoes freezes, thaws and round ends, and the peers still agree', () => {
  const undone = { freezes: 0, thaws: 0, roundEnds: 0 };
  const link = { roundTripMs: 600, lossPercent: 20 };
  const options = { ...freezeTagSetup(bareFloor(), BRAWL_RULES, 'fight'), peers: 4, seconds: 30, link };
  // Fights differ as the bots are tuned, so play on until each has been seen.
  for (let seed = 1; seed <= 12 && Object.values(undone).includes(0); seed++) {
    expect(stress({ ...options, seed, onRoom: (room) => countUndone(room, undone) }).failures).toEqual([]);
  }
  expect(Object.values(undone)).not.toContain(0);
});

test('a corrupted field of freeze tag is named and repaired', () => {
  const lab = new Lab({ game, corrupt: ({ world }) => world.players[2].thaws++ });
  const pages = lab.startMatch(2);
  const reports = listen(pages[1], 'desync');
  lab.clock.run(1000);
  lab.corrupt(pages[1], true);
  lab.settle();
  expect(reports).toMatchObject([[{ fields: [{ name: 'players[2].thaws', local: 1, remote: 0 }] }]]);
});

test('freeze tag survives chaos', () => {
  const setup = freezeTagSetup(level, createRules({ teamSize: 4 }), 'fight');
  expect(stress({ ...setup, faults: 'chaos', peers: 3, seconds: 10, runs: 2 }).failures).toEqual([]);
});
