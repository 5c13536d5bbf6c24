// A name may be added to these lists, and never taken away.
import { expect, test } from 'vitest';
import * as replay from '../../src/api/replay.ts';
import * as sim from '../../src/api/sim.ts';
import { DEFAULT_SEATS } from '../../src/net/game.ts';

test('coldsnap/sim exports nothing by accident', () => {
  expect(Object.keys(sim).sort()).toEqual([
    'ARENA_NAMES',
    'Button',
    'COMMAND_WORDS',
    'MAX_SEATS',
    'MODE_NAMES',
    'Match',
    'Phase',
    'SIMULATION_VERSION',
    'Status',
    'createCommands',
    'createRules',
    'freezeTag',
    'loadArena',
    'modeNumber',
    'toUnits',
  ]);
});

test('coldsnap/replay exports nothing by accident', () => {
  expect(Object.keys(replay).sort()).toEqual([
    'GamePlayback',
    'Playback',
    'REPLAY_LIMITS',
    'Recorder',
    'ReplayError',
    'diffGameReplays',
    'diffReplays',
    'gameReplayToLines',
    'loadReplayMap',
    'readGameReplay',
    'readReplay',
    'recordRoom',
    'replayToLines',
    'verifyGameReplay',
    'verifyReplay',
  ]);
});

test('a world has a seat for every seat of a room, since the room lays out its commands', () => {
  expect(sim.MAX_SEATS).toBe(DEFAULT_SEATS);
});
