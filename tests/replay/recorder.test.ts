import { describe, expect, test } from 'vitest';
import { Playback, REPLAY_LIMITS, Recorder, readReplay, verifyReplay } from '../../src/api/replay.ts';
import { loadArena } from '../../src/level/arenas/index.ts';
import { joinBytes } from '../../src/level/bytes.ts';
import { findEye } from '../../src/sim/body.ts';
import { POINT_BOX } from '../../src/sim/collision/box.ts';
import { sweep } from '../../src/sim/collision/sweep.ts';
import { Trace } from '../../src/sim/collision/trace.ts';
import { ATTACK_BUTTONS, COMMAND_WORDS, createCommands, ROW_WORDS } from '../../src/sim/command.ts';
import { EventKind } from '../../src/sim/events.ts';
import { Mask } from '../../src/sim/level-data.ts';
import { createAutopilot, Match } from '../../src/sim/match.ts';
import { angleOf, wrapAngle } from '../../src/sim/math/angle.ts';
import { units, WHOLE } from '../../src/sim/math/fixed.ts';
import { randomBelow } from '../../src/sim/math/hash.ts';
import { Vector } from '../../src/sim/math/vector.ts';
import { createRules } from '../../src/sim/rules.ts';
import { startPeer } from './matches.ts';

const MINUTE = 3600;

test('a recording resimulates to the checksum of every tick', () => {
  const peer = startPeer({ embed: true }).play(500);
  const seen = [peer.checksums[0]];
  const verdict = verifyReplay(peer.replay(), { onTick: ({ world }) => seen.push(world.checksum()) });
  expect(seen).toEqual(peer.checksums);
  expect(verdict).toMatchObject({
    ok: true,
    ticks: 500,
    checksumsCompared: 34,
    lastGoodTick: 500,
    firstMismatchTick: null,
  });
});

test('what has been handed over is never more than three seconds behind, and plays', () => {
  const peer = startPeer().play(539);
  expect(verifyReplay(readReplay(joinBytes(peer.chunks)))).toMatchObject({
    ok: false,
    cut: true,
    ticks: 360,
    lastGoodTick: 360,
  });
});

test('saving in the middle of a match leaves the recording whole', () => {
  const peer = startPeer().play(100);
  expect(verifyReplay(peer.replay())).toMatchObject({ ok: true, ticks: 100 });
  peer.play(100).recorder.finish();
  expect(verifyReplay(readReplay(joinBytes(peer.chunks)))).toMatchObject({ ok: true, ticks: 200 });
});

test('a skipped tick is refused rather than recorded wrongly', () => {
  expect(() => startPeer().play(5).play(1, { record: false }).play(1)).toThrow('tick 7 cannot follow tick 5');
});

test('names follow joins, drops and renames', () => {
  const peer = startPeer().play(10);
  peer.recorder.setNames({ 0: 'Ada', 1: 'Bo' });
  peer.play(10).recorder.setNames({ 1: 'Bea' });
  const playback = new Playback(peer.play(10).replay());
  const namesAt = (tick) => {
    playback.seek(tick);
    return playback.names.slice(0, 2);
  };
  expect([9, 10, 19, 20].map(namesAt)).toEqual([
    ['Ada', null],
    ['Ada', 'Bo'],
    ['Ada', 'Bo'],
    [null, 'Bea'],
  ]);
});

describe('a log that goes on from a snapshot', () => {
  const stateAt = (tick) => startPeer().play(tick).world.words;

  test('starts where a late joiner came in', () => {
    const peer = startPeer().adopt(stateAt(200), 'join').play(100);
    expect(verifyReplay(peer.replay())).toMatchObject({
      ok: true,
      firstTick: 200,
      ticks: 300,
      checksum: peer.checksums[300],
    });
  });

  test('skips the ticks that a rejoining peer missed', () => {
    const peer = startPeer().play(50).adopt(stateAt(200), 'rejoin').play(30);
    const ticks = [];
    expect(verifyReplay(peer.replay(), { onTick: ({ tick }) => ticks.push(tick) }).ok).toBe(true);
    expect(ticks.slice(47, 52)).toEqual([48, 49, 200, 201, 202]);
  });

  test('supersedes what it overlaps, whole segments too', () => {
    const peer = startPeer()
      .play(300)
      .adopt(stateAt(400), 'rejoin')
      .play(50)
      .adopt(stateAt(100), 'rejoin')
      .play(60);
    const { timeline } = new Playback(peer.replay());
    expect(timeline.map(({ firstTick, lastTick }) => [firstTick, lastTick])).toEqual([
      [0, 100],
      [100, 160],
    ]);
    expect(verifyReplay(peer.replay())).toMatchObject({
      ok: true,
      ticks: 160,
      checksum: peer.checksums[160],
    });
  });

  test('fails for a repair, shows where the peer went wrong, and still plays to the end', () => {
    const peer = startPeer().play(100);
    peer.world.players[1].freezes += 5;
    peer.play(40).adopt(stateAt(140), 'repair').play(60);
    expect(verifyReplay(peer.replay())).toMatchObject({
      ok: false,
      repairs: 1,
      lastGoodTick: 90,
      firstMismatchTick: 105,
      checksum: peer.checksums[200],
    });
  });

  test('fails for a repair that left no bad checksum', () => {
    const peer = startPeer().play(140).adopt(stateAt(100), 'repair').play(60);
    expect(verifyReplay(peer.replay())).toMatchObject({ ok: false, repairs: 1, firstMismatchTick: null });
  });

  test('ends as a good file at the limit of segments', () => {
    const peer = startPeer({ teamSize: 4 });
    for (let count = 0; count < REPLAY_LIMITS.segments + 5; count++)
      peer.play(1).adopt(peer.world.words, 'rejoin');
    expect(peer.recorder.isFinished).toBe(true);
    expect(verifyReplay(peer.replay())).toMatchObject({ ok: true, ticks: REPLAY_LIMITS.segments });
  });
});

describe('a minute of four against four takes at most 100 kB', () => {
  /** The camera is 20 units right of the eye and 20 above, so the aim leans by how far off its target is. */
  function aimOverShoulder(world, seat, command) {
    const player = world.players[seat];
    const eye = findEye(player, new Vector());
    const end = new Vector().setDirection(command.yaw + player.yawOffset, command.pitch);
    const trace = new Trace();
    sweep(world, trace, eye, new Vector().copy(eye).addScaled(end, units(8192)), POINT_BOX, Mask.Shot, seat);
    const lean = angleOf(Math.max(32, Math.round((8192 * trace.fraction) / WHOLE)), 20);
    Object.assign(command, { aimYawOffset: -lean, aimPitchOffset: lean });
  }

  /** Bots' logic plays the people's seats too, with a shaking hand on the mouse. */
  function fight(humans) {
    const level = loadArena('station');
    const rules = createRules({ teamSize: 4, warmupTicks: 0, countdownTicks: 0 });
    const match = new Match(level.physics, rules, 3);
    const recorder = new Recorder({ level, rules, seed: 3 });
    const headerBytes = recorder.toBytes().length;
    const words = new Int32Array(ROW_WORDS);
    const dice = { random: 3 };
    const within = (limit) => randomBelow(dice, 2 * limit + 1) - limit;
    const people = createCommands(words)
      .slice(0, humans)
      .map((command, seat) => {
        const pilot = createAutopilot(level.physics, rules, seat);
        return () => {
          pilot(match, words.subarray(seat * COMMAND_WORDS, (seat + 1) * COMMAND_WORDS));
          command.yaw = wrapAngle(command.yaw + within(200));
          command.pitch += within(50);
          if (command.buttons & ATTACK_BUTTONS) aimOverShoulder(match.world, seat, command);
        };
      });
    let freezes = 0;
    for (let tick = 0; tick < MINUTE; tick++) {
      for (const play of people) play();
      match.step(words, 2 ** humans - 1);
      recorder.recordTick(match.world, words);
      const { events } = match.world;
      for (let at = 0; at < events.count; at++) if (events.at(at).kind === EventKind.Freeze) freezes++;
    }
    return { bytes: recorder.toBytes().length - headerBytes, freezes };
  }

  test.each([0, 8])('in a fight with %i restless people', async (humans) => {
    const { bytes, freezes } = fight(humans);
    console.info(`${humans} people in a fight: ${bytes} bytes a minute`);
    expect(freezes).toBeGreaterThan(2);
    expect(bytes).toBeLessThan(100_000);
  });

  test('with eight people fidgeting', () => {
    const peer = startPeer({ teamSize: 4 });
    const headerBytes = peer.bytes().length;
    const bytes = peer.play(MINUTE).bytes().length - headerBytes;
    console.info(`8 people fidgeting: ${bytes} bytes a minute`);
    expect(bytes).toBeLessThan(100_000);
  });
});

test.each([-1, 1.5, 2 ** 60])('a match with the seed %d verifies', (seed) => {
  expect(verifyReplay(startPeer({ seed }).play(30).replay())).toMatchObject({
    ok: true,
    checksumsCompared: 2,
  });
});
