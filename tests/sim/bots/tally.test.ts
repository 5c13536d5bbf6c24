import { describe, expect, it } from 'vitest';
import { Tally } from '../../../src/sim/bots/tally.ts';
import { Button } from '../../../src/sim/command.ts';
import { box, REST, vector } from '../stage.ts';
import { course, levelOf, yard } from './course.ts';

const walled = levelOf({ brushes: [yard(), box([-280, -500, 0], [-200, 500, 400])] });

function watched(level = walled, rules = {}) {
  const scene = course(level, rules);
  const tally = new Tally();
  const play = (ticks, command = {}) => {
    Object.assign(scene.people[0], { forward: 0, buttons: 0 }, command);
    scene.run(ticks, [], () => tally.watch(scene.world, scene.match.commands));
  };
  return { ...scene, tally, play };
}

describe('the tally', () => {
  it('counts the time spent pushing at a wall, through hops and pauses, but not the pauses', () => {
    const { tally, play } = watched();
    play(10);
    play(200, { forward: 127 });
    play(100);
    play(200, { forward: 127, buttons: Button.Jump });
    expect(tally.longestStall).toMatchObject({ ticks: 400, seat: 0 });
  });

  it('does not call running, or standing still, being stuck', () => {
    const { tally, play } = watched(levelOf());
    play(300);
    play(180, { forward: 127 });
    expect(tally.longestStall.ticks).toBeLessThan(20);
  });

  it('counts the ticks on which a body is in a wall, or outside the level', () => {
    const { tally, world, match } = watched();
    tally.watch(world, match.commands);
    world.players[0].position.copy(vector([-240, 0, 100]));
    tally.watch(world, match.commands);
    tally.watch(world, match.commands);
    world.players[0].position.copy(vector([0, 0, 50_000]));
    tally.watch(world, match.commands);
    expect([tally.ticksInSolid, tally.ticksOutside]).toEqual([2, 1]);
  });

  it('counts freezes, and rounds with their winners', () => {
    const { tally, play, put } = watched(levelOf(), { teamSize: 1 });
    put(1, [-260, 0, REST]);
    play(5, { buttons: Button.Tag });
    expect(tally).toMatchObject({ freezes: 1, thaws: 0, wins: [1, 0], draws: 0, roundTicks: [1] });
  });
});
