import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Playback, readReplay } from '../../src/api/replay.ts';
import { loadArena } from '../../src/level/arenas/index.ts';
import { Button } from '../../src/sim/command.ts';
import { EventKind } from '../../src/sim/events.ts';
import { HEADER, logOf, startPeer } from './matches.ts';

test('a seek to any tick, from any other, finds the world that was played', () => {
  const peer = startPeer().play(500);
  peer.adopt(startPeer({ seed: 8 }).play(400).world.words, 'rejoin').play(300);
  const playback = new Playback(peer.replay());
  const tick = fc.oneof(fc.integer({ min: 0, max: 700 }), fc.constantFrom(0, 120, 121, 399, 400, 401, 700));
  fc.assert(
    fc.property(tick, (target) => {
      playback.seek(target);
      expect([playback.tick, playback.world.checksum()]).toEqual([target, peer.checksums[target]]);
      if (playback.step()) expect(playback.world.checksum()).toBe(peer.checksums[target + 1]);
    }),
    { seed: 3, numRuns: 80 },
  );
});

test.each([119, 120, 121, 240])(
  'a seek to tick %i has the events and commands of the step before it',
  (tick) => {
    const firing = { tick: tick - 1, commands: { 0: { buttons: ['beam'] } } };
    const playback = new Playback(readReplay(logOf(HEADER, firing, { tick: 400 })));
    // Playing it through leaves a keyframe on every 120th tick.
    playback.seek(400);
    playback.seek(tick);
    const { events } = playback.world;
    const kinds = Array.from({ length: events.count }, (_, at) => events.at(at).kind);
    expect(kinds).toContain(EventKind.Beam);
    expect(playback.commands[0].buttons).toBe(Button.Beam);
  },
);

test('a seek into a gap or past either end goes to a recorded tick', () => {
  const peer = startPeer().play(50).adopt(startPeer().play(200).world.words, 'rejoin').play(30);
  const playback = new Playback(peer.replay());
  const reached = [100, -5, 1e9, 49].map((tick) => {
    playback.seek(tick);
    return playback.tick;
  });
  expect(reached).toEqual([200, 0, 230, 49]);
});

test('once a fork has played it through, no seek simulates more than two seconds', () => {
  const playback = new Playback(startPeer().play(2000).replay());
  for (const ahead = playback.fork(); ahead.step(); );
  const steps = vi.spyOn(playback, 'simulate');
  for (const tick of [1999, 3, 1200, 1199, 1320, 2000]) {
    steps.mockClear();
    playback.seek(tick);
    expect(playback.tick).toBe(tick);
    expect(steps.mock.calls.length).toBeLessThanOrEqual(120);
  }
});

test('a level that is given is played in place of the copy in the replay, so that a view can draw it', () => {
  const replay = startPeer().play(1).replay();
  const { physics } = loadArena(replay.header.level.name);
  expect(new Playback(replay, physics).world.level).toBe(physics);
});
