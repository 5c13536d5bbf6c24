import { describe, expect, test } from 'vitest';
import { Attempt } from '../../../../src/app/time-trial/attempt.ts';
import { ghostOf, withGhosts } from '../../../../src/app/time-trial/ghost.ts';
import { COURSE_NAMES, loadCourse } from '../../../../src/level/arenas/courses.ts';
import { ARENA_NAMES, loadArena } from '../../../../src/level/arenas/index.ts';
import { readReplay, replayToLines } from '../../../../src/replay/freeze-tag/index.ts';
import { Recorder } from '../../../../src/replay/freeze-tag/recorder.ts';
import { createTrialRecorder, simulateRun } from '../../../../src/replay/freeze-tag/trial-run.ts';
import { Status } from '../../../../src/sim/body.ts';
import { Button } from '../../../../src/sim/command.ts';
import { angleOf, degrees, wrapAngle } from '../../../../src/sim/math/angle.ts';
import { clamp, units } from '../../../../src/sim/math/fixed.ts';
import { MODE_NAMES } from '../../../../src/sim/modes/index.ts';
import { recordScript, SCRIPTS, STYLES, TICKS_PER_MOVE, writeMove } from './script.ts';

const runOf = (file) => simulateRun(readReplay(file));
const rinkRun = () => recordScript('rink', SCRIPTS.rink.hop);

test('every arena has a course, and no room offers the mode', () => {
  expect(COURSE_NAMES.toSorted()).toEqual(ARENA_NAMES.toSorted());
  expect(MODE_NAMES).not.toContain('time-trial');
});

test.each(COURSE_NAMES)(
  'on %s, running earns bronze, a slide or a hop silver, and strafe jumping gold',
  (course) => {
    const runs = Object.entries(STYLES).map(([style, letters]) => {
      const script = SCRIPTS[course][style];
      expect([...script].filter((letter) => !letters.includes(letter))).toEqual([]);
      const file = recordScript(course, script);
      expect(file.length).toBeLessThan(16_000);
      return runOf(file);
    });
    expect(runs.map(({ medals }) => medals)).toEqual([1, 2, 2, 3]);
    const times = runs.map(({ ticks }) => ticks);
    expect(times).toEqual(times.toSorted((a, b) => b - a));
    expect(runs[0].splits).toHaveLength(loadCourse(course).physics.data.gates.length);
  },
);

test.each(COURSE_NAMES)('on %s, heading straight for each gate earns bronze', (course) => {
  const attempt = new Attempt(course, 'Ann');
  const { world, command } = attempt;
  const [runner] = world.players;
  const mostTurn = degrees(3);
  command.forward = 127;
  while (attempt.state !== 'finished' && world.game.tick < 1500) {
    const [x, y] = world.level.data.gates[world.trial.gatesPassed];
    const bearing = angleOf(x - runner.position.x, y - runner.position.y);
    command.yaw += clamp(wrapAngle(bearing - runner.yaw), -mostTurn, mostTurn);
    command.buttons = world.trial.ticks > 20 && runner.velocity.flatLength() < units(100) ? Button.Jump : 0;
    attempt.advance();
  }
  expect(runOf(attempt.toBytes()).medals).toBe(1);
});

test('the clock waits for the first move', () => {
  expect(runOf(recordScript('rink', SCRIPTS.rink.hop, 'Ann', 200))).toEqual({
    ...runOf(rinkRun()),
    runner: 'Ann',
  });
});

test('a runner cannot attack, and one who is knocked out has failed', () => {
  const attempt = new Attempt('rink', 'Ann');
  attempt.command.buttons = Button.Snowball;
  attempt.advance();
  expect([attempt.state, attempt.world.players[0].attackCooldown]).toEqual(['waiting', 0]);
  attempt.command.buttons = Button.Respawn;
  attempt.advance();
  expect(attempt.state).toBe('failed');
});

test('a ghost is where its run was, and leaves no trace in the world', () => {
  const attempt = new Attempt('rink', 'Ann');
  const ghost = ghostOf(readReplay(recordScript('rink', SCRIPTS.rink.run, 'Bob', 50)));
  const { world, command } = attempt;
  for (let tick = 0; tick < TICKS_PER_MOVE; tick++) {
    writeMove(SCRIPTS.rink.run[0], tick, world.players[0], command);
    attempt.advance();
  }
  const before = world.checksum();
  let seen;
  withGhosts(world, [ghost], ({ players }) => {
    seen = [players[2].status, players[2].position.toPoint()];
  });
  expect(seen).toEqual([Status.Alive, world.players[0].position.toPoint()]);
  expect(world.checksum()).toBe(before);
});

describe('a replay is no record if', () => {
  /** Text with no checksums, which plays whatever is changed in it. */
  function edited(change) {
    const [header, ...lines] = replayToLines(readReplay(rinkRun()), { bare: true });
    const { level } = readReplay(rinkRun()).header;
    return [JSON.stringify(change({ ...JSON.parse(header), level })), ...lines].join('\n');
  }

  test('it is played under other rules', () => {
    expect(runOf(edited((header) => header)).medals).toBe(2);
    const faster = edited((header) => ({ ...header, rules: { ...header.rules, runSpeed: 321 } }));
    expect(() => runOf(faster)).toThrow("its rule runSpeed is not the time trial's");
  });

  test('its gates were moved, whether or not it states their hash', () => {
    const moved = (keepsHash) =>
      edited(({ level: { hash, data, ...level }, ...header }) => ({
        ...header,
        level: { ...level, ...(keepsHash && { hash }), data: { ...data, gates: data.gates.slice(0, 1) } },
      }));
    expect(() => runOf(moved(false))).toThrow('its course is not one of this version');
    expect(() => runOf(moved(true))).toThrow("its level's data has the hash");
  });

  test('it starts from a snapshot', () => {
    const { world } = new Attempt('rink', 'Ann');
    world.trial.gatesPassed = 9;
    const recorder = createTrialRecorder('rink', 'Ann');
    recorder.startSegment(world, 'join');
    expect(() => runOf(recorder.toBytes())).toThrow('it goes on from a snapshot');
  });

  test('it stops short, is cut, or is a match', () => {
    expect(() => runOf(recordScript('rink', 'www'))).toThrow('it does not reach the last gate');
    expect(() => runOf(rinkRun().slice(0, -8))).toThrow('it is cut short');
    const { rules } = readReplay(rinkRun()).header;
    const match = new Recorder({ level: loadArena('rink'), rules: { ...rules, mode: 1 }, seed: 0 });
    expect(() => runOf(match.toBytes())).toThrow('it is a match');
  });
});
