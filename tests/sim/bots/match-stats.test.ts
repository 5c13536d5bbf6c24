import { describe, expect, it } from 'vitest';
import { MatchStats } from '../../../src/sim/bots/match-stats.ts';
import { Button } from '../../../src/sim/command.ts';
import { box, REST, vector } from '../stage.ts';
import { course, levelOf, yard } from './course.ts';

const walled = levelOf({ brushes: [yard(), box([-280, -500, 0], [-200, 500, 400])] });

function watched(level = walled, rules = {}) {
  const scene = course(level, rules);
  const stats = new MatchStats();
  const play = (ticks, command = {}) => {
    Object.assign(scene.people[0], { forward: 0, buttons: 0 }, command);
    scene.run(ticks, [], () => stats.watch(scene.world, scene.match.commands));
  };
  return { ...scene, stats, play };
}

describe('the stats', () => {
  it('counts the time spent pushing at a wall, through hops and pauses, but not the pauses', () => {
    const { stats, play } = watched();
    play(10);
    play(200, { forward: 127 });
    play(100);
    play(200, { forward: 127, buttons: Button.Jump });
    expect(stats.longestStall).toMatchObject({ ticks: 400, seat: 0 });
  });

  it('does not call running, or standing still, being stuck', () => {
    const { stats, play } = watched(levelOf());
    play(300);
    play(180, { forward: 127 });
    expect(stats.longestStall.ticks).toBeLessThan(20);
  });

  it('counts the ticks on which a body is in a wall, or outside the level', () => {
    const { stats, world, match } = watched();
    stats.watch(world, match.commands);
    world.players[0].position.copy(vector([-240, 0, 100]));
    stats.watch(world, match.commands);
    stats.watch(world, match.commands);
    world.players[0].position.copy(vector([0, 0, 50_000]));
    stats.watch(world, match.commands);
    expect([stats.ticksInSolid, stats.ticksOutside]).toEqual([2, 1]);
  });

  it('counts freezes, and rounds with their winners', () => {
    const { stats, play, put } = watched(levelOf(), { teamSize: 1 });
    put(1, [-260, 0, REST]);
    play(5, { buttons: Button.Tag });
    expect(stats).toMatchObject({ freezes: 1, thaws: 0, wins: [1, 0], draws: 0, roundTicks: [1] });
  });
});
