import { expect, test } from 'vitest';
import { Playback, readReplay } from '../../../src/api/replay.ts';
import { Playhead } from '../../../src/app/replays/playhead.ts';
import { Prescan } from '../../../src/app/replays/prescan.ts';
import { verdictText } from '../../../src/app/replays/verdict-text.ts';
import { HEADER, logOf, startPeer } from '../../replay/matches.ts';

function watch(replay = startPeer().play(600).replay(), { prescanned = true } = {}) {
  const playback = new Playback(replay);
  const prescan = new Prescan(playback);
  prescan.advance(() => prescanned);
  const told = [];
  const tell = (what) => (world) => told.push(`${what} ${world.game.tick}`);
  const playhead = new Playhead(playback, prescan, {
    reset: tell('reset'),
    predicted() {},
    confirmed: tell('step'),
  });
  return { playback, prescan, playhead, told };
}

test.each([
  [0.25, 30, 15],
  [1, 144, 60],
  [8, 30, 480],
])('at %fx and %i frames a second, a second is %i ticks', (speed, frames, ticks) => {
  const { playhead } = watch();
  playhead.speed = speed;
  for (let frame = 0; frame < frames; frame++) playhead.advance(1000 / frames);
  expect(playhead.tick - 1 + playhead.fraction).toBeCloseTo(ticks);
});

test('it stops at the end, and plays again from the start', () => {
  const { playhead } = watch();
  playhead.advance(11_000);
  expect([playhead.tick, playhead.isPlaying]).toEqual([600, false]);
  playhead.togglePlay();
  expect([playhead.tick, playhead.isPlaying]).toEqual([0, true]);
});

test('stepping pauses, and crosses a gap either way', () => {
  const peer = startPeer().play(50).adopt(startPeer().play(200).world.words, 'rejoin').play(30);
  const { playhead, told } = watch(peer.replay());
  playhead.seek(48);
  for (const direction of [1, 1, 1, -1, -1, -1]) {
    playhead.advance(100);
    playhead.isPlaying = false;
    playhead.nudge(direction);
  }
  playhead.advance(100);
  expect(told).toEqual(['reset 48', 'step 49', 'reset 200', 'step 201', 'reset 200', 'reset 49', 'reset 48']);
});

test('a seek past the prescan waits for it instead of holding up the page', () => {
  const { playhead, playback, prescan } = watch(undefined, { prescanned: false });
  playhead.seek(500);
  playhead.advance(16);
  expect([playhead.tick, playback.tick]).toEqual([500, 0]);
  prescan.advance(() => true);
  playhead.advance(16);
  expect(playback.tick).toBe(500);
});

test('the prescan marks a freeze with its team, and the round with its winner', () => {
  const rules = { teamSize: 1, warmupTicks: 0, countdownTicks: 0, spawnProtectionTicks: 0, warmth: 1 };
  const snowballAtOwnFeet = { tick: 30, commands: { 1: { pitch: -16_384, buttons: ['snowball'] } } };
  const { prescan } = watch(readReplay(logOf({ ...HEADER, rules }, snowballAtOwnFeet, { tick: 90 })));
  expect(prescan.marks).toMatchObject([
    { kind: 'freeze', team: 1 },
    { kind: 'round', team: 0 },
  ]);
});

test.each([
  [{}, 'good', 'Checksums hold'],
  [{ ok: false, cut: true, repairs: 2 }, 'warning', 'Checksums hold · cut short · repaired 2 times'],
  [{ checksumsCompared: 0 }, 'warning', 'No checksums to check'],
  [{ ok: false, firstMismatchTick: 75 }, 'bad', 'Checksums differ from tick 75'],
])('the verdict %o reads as it should', (changes, tone, text) => {
  const verdict = { ok: true, checksumsCompared: 4, repairs: 0, firstMismatchTick: null, ...changes };
  expect(verdictText(verdict, true)).toEqual({ tone, text });
});
