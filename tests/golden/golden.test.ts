import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { readReplay, verifyReplay } from '../../src/api/replay.ts';
import { loadLevel } from '../../src/cli/load-level.ts';
import { importerOf } from '../../src/replay/freeze-tag/find-level.ts';
import { EventKind } from '../../src/sim/events.ts';
import { SIMULATION_VERSION } from '../../src/sim/versions.ts';
import { goldenFolder, goldenPath, YARD } from './golden.ts';

/** The last checksum of each golden replay, by simulation version. A released row never changes. */
const ENDINGS = {
  1: { station: 1_529_647_596, glacier: 2_574_341_936, floes: 901_107_590, [YARD]: 383_749_226 },
  2: {
    station: 3_014_679_480,
    glacier: 2_570_866_027,
    floes: 4_002_663_146,
    rink: 759_015_429,
    [YARD]: 293_873_795,
  },
  3: {
    station: 2_851_525_534,
    glacier: 1_190_786_110,
    floes: 2_791_644_466,
    rink: 3_138_082_092,
    [YARD]: 511_675_085,
  },
};
const VERSIONS = Array.from({ length: SIMULATION_VERSION }, (_, index) => index + 1);

/** A replay in which nothing happens would guard nothing. */
const USUAL_EVENTS = ['Jump', 'Slide', 'Beam', 'Burst', 'Tag', 'Freeze', 'Thaw', 'RoundEnd'];
const YARD_EVENTS = [...USUAL_EVENTS, 'Splash', 'Pad', 'Teleport', 'Swap', 'MatchEnd'];
/** What the modes add, from simulation 2 on. */
const FISH_EVENTS = ['FishPlaced', 'FishTaken', 'FishPoint', 'FishDropped'];
const MODE_EVENTS = { station: ['Cocoa'], glacier: ['SlideThaw'], rink: FISH_EVENTS, [YARD]: FISH_EVENTS };

const advice = (name, { lastGoodTick, firstMismatchTick }) => `
The golden replay of ${name} now plays differently, from between ticks ${lastGoodTick} and ${firstMismatchTick}.
It holds its own level, rules and bots' commands, so the cause is a change to what step() computes,
and the replays that people have kept would break in the same way.
- If that was an accident, as in a refactoring or an optimisation, undo it.
- If it was a fix, put it behind a switch in src/sim/versions.ts that is off in the released versions.
- If it is a new choice for players, put it behind a rule that is off in src/replay/freeze-tag/unstated-rules.ts.
See "Changing the simulation" in docs/contributing.md`;

function importYard(version) {
  const { header } = readReplay(readFileSync(goldenPath(YARD, version)));
  return loadLevel(`${goldenFolder(version)}${YARD}.bsp`, YARD, importerOf(header)).physics;
}

test('every simulation version has golden replays', () => {
  expect(Object.keys(ENDINGS).map(Number), 'run "npm run golden", and add a row').toEqual(VERSIONS);
});

describe.each(Object.entries(ENDINGS))('simulation version %s', (key, endings) => {
  const version = Number(key);
  const open = (name) => readReplay(readFileSync(goldenPath(name, version)));

  test('an imported map still has the hash that its replay names', () => {
    const cause = 'The importer reads a map differently, so kept replays of imported maps would be refused';
    expect(importYard(version).hash, cause).toBe(open(YARD).header.level.hash);
  });

  test.each(Object.entries(endings))('the replay of %s still plays as it was recorded', (name, checksum) => {
    const replay = open(name);
    const kinds = new Set();
    const verdict = verifyReplay(replay, {
      map: name === YARD ? importYard(version) : undefined,
      onTick({ world: { events } }) {
        for (let at = 0; at < events.count; at++) kinds.add(events.at(at).kind);
      },
    });
    expect(verdict.firstMismatchTick, advice(name, verdict)).toBeNull();
    expect(verdict).toMatchObject({ ok: true, ticks: 5400, checksumsCompared: 361, checksum });
    expect(replay.header.simulation).toBe(version);
    const ofModes = (version > 1 && MODE_EVENTS[name]) || [];
    const wanted = [...(name === YARD ? YARD_EVENTS : USUAL_EVENTS), ...ofModes];
    expect(wanted.filter((kind) => !kinds.has(EventKind[kind]))).toEqual([]);
  });
});

test('"npm run golden" replaces no file', () => {
  const folder = goldenFolder();
  const written = () => readdirSync(folder).map((file) => [file, statSync(folder + file).mtimeMs]);
  const before = written();
  const script = fileURLToPath(new URL('regenerate.ts', import.meta.url));
  const output = execFileSync(process.execPath, ['--import', 'tsx', script], { encoding: 'utf8' });
  expect(output).toContain('station.coldsnap: kept as it is');
  expect(written()).toEqual(before);
});
