import { expect, test } from 'vitest';
import { defineGame } from '../../src/api/net.ts';
import {
  diffGameReplays,
  diffReplays,
  readGameReplay,
  readReplay,
  replayToLines,
} from '../../src/api/replay.ts';
import { HEADER, logOf, startPeer } from './matches.ts';

const reference = startPeer().play(200).replay();

test('logs that cover different parts of one match agree where they overlap', () => {
  const late = startPeer().play(80, { record: false });
  late
    .adopt(late.world.words, 'join')
    .play(20)
    .play(50, { record: false })
    .adopt(late.world.words, 'rejoin')
    .play(90);
  expect(diffReplays(reference, late.replay())).toMatchObject({ same: true, tick: null, ticksCompared: 70 });
});

test('a different command is named, with what it changed', () => {
  const meddle = (commands, tick) => {
    commands[2].aimYawOffset = tick === 77 ? 300 : 0;
  };
  const diff = diffReplays(reference, startPeer().play(200, { meddle }).replay());
  expect(diff).toMatchObject({
    same: false,
    tick: 77,
    commands: [{ field: 'commands[2].aimYawOffset', left: 0, right: 300 }],
  });
  expect(diff.fields.map(({ field }) => field)).toContain('players[2].aimYaw');
});

test('a different snapshot is named by its fields', () => {
  const peer = startPeer().play(100);
  peer.world.players[3].thaws = 9;
  const diff = diffReplays(reference, peer.adopt(peer.world.words, 'rejoin').play(50).replay());
  expect(diff).toMatchObject({
    tick: 100,
    commands: [],
    fields: [{ field: 'players[3].thaws', left: 0, right: 9 }],
  });
});

test('a peer that went wrong on the same commands is told from the one that did not', () => {
  const peer = startPeer().play(100);
  peer.world.players[3].thaws = 9;
  const { tick, checksums } = diffReplays(reference, peer.play(50).replay());
  expect([tick, checksums.right]).toEqual([105, peer.checksums[105]]);
  expect(checksums.left).toBe(checksums.resimulated);
});

test('the ticks that a repair superseded are compared too', () => {
  const peer = startPeer().play(92);
  peer.world.players[3].thaws = 9;
  peer.play(5).adopt(startPeer().play(90).world.words, 'repair');
  expect(diffReplays(reference, peer.replay())).toMatchObject({ same: false, tick: 97 });
});

test('another player in a seat is named, in either form of the log', () => {
  const logWith = (name) =>
    readReplay(logOf(HEADER, { tick: 7, players: { 1: { id: 'a', name, data: { vote: 2 } } } }, { tick: 9 }));
  const exported = readReplay([...replayToLines(logWith('Bo'))].join('\n'));
  expect(diffReplays(logWith('Ada'), exported)).toMatchObject({
    tick: 7,
    commands: [{ field: 'players[1].name', left: 'Ada', right: 'Bo' }],
    fields: [],
  });
});

test('logs are resimulated only up to where they part, and only once', () => {
  let steps = 0;
  const commandFields = [{ name: 'x', kind: 'axis', bits: 8 }];
  const game = defineGame({ commandFields, init: () => ({}), step: () => void steps++ });
  const header = { format: HEADER.format, version: 3, game: { commandFields } };
  const logWith = (x) => readGameReplay(logOf(header, { tick: 500, commands: { 0: { x } } }, { tick: 900 }));
  expect([diffGameReplays(logWith(1), logWith(1), game).ticksCompared, steps]).toEqual([900, 0]);
  expect([diffGameReplays(logWith(1), logWith(2), game).tick, steps]).toEqual([500, 502]);
  expect(diffGameReplays(logWith(1), readGameReplay(logOf(header, { tick: 900 })), game).commands).toEqual([
    { field: 'commands[0]', left: '(a command)', right: null },
  ]);
});

test('other settings are named', () => {
  const diff = (changes) =>
    diffReplays(readReplay(logOf(HEADER)), readReplay(logOf({ ...HEADER, ...changes })));
  expect(diff({ rules: { friction: 5 } })).toMatchObject({
    same: false,
    settings: [{ field: 'rules.friction', left: 6, right: 5 }],
  });
  expect(diff({ level: 'floes' })).toMatchObject({
    same: false,
    settings: [{ field: 'level', left: 'station', right: 'floes' }],
  });
});
