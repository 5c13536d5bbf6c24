import { describe, expect, it } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { skillOf } from '../../../src/sim/bots/auto-skill.ts';
import { BotSkill, SUBSTITUTE } from '../../../src/sim/bots/skill.ts';
import { pointInUnits } from '../../../src/sim/collision/box.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { angleOf } from '../../../src/sim/math/angle.ts';
import { toUnits } from '../../../src/sim/math/fixed.ts';
import { resetFish } from '../../../src/sim/modes/fish/play.ts';
import { inMode, REST, stage } from '../stage.ts';
import { course, levelOf } from './course.ts';

const { Easy, Normal, Hard, Expert } = BotSkill;
const PLACE = [pointInUnits([300, 200, REST])];
const level = levelOf({ cocoa: PLACE, fish: PLACE });
const HARMLESS = { beamDamage: 0, snowballDamage: 0, splashDamage: 0 };
const seeds = [1, 2, 3, 4, 5, 6];

describe('the skill of each bot', () => {
  it.each([
    ['one against one', [0, 1], {}, [Normal, Normal, Normal, Normal]],
    ['two against one', [0, 2, 1], {}, [SUBSTITUTE, Normal, Normal]],
    ['three against one', [0, 2, 4, 3], {}, [SUBSTITUTE, SUBSTITUTE]],
    ['one against bots', [0], {}, [Normal, Normal, Normal, Normal, Normal]],
    ['two against bots', [0, 2], {}, [Hard, Hard, Normal, Hard]],
    ['one skill for both', [0, 2, 1], { botSkill: Easy }, [Easy, Easy, Easy]],
    ["a team's own skill", [0, 1], { botSkill: Easy, botSkill1: Expert }, [Easy, Expert, Easy, Expert]],
  ])('with %s', (_, people, rules, skills) => {
    const { world } = stage({}, { teamSize: 3, ...rules });
    const bots = world.players.slice(0, 6).filter(({ seat }) => !people.includes(seat));
    for (const bot of bots) bot.bot = 1;
    expect(bots.map((bot) => skillOf(world, bot))).toEqual(skills);
  });
});

describe('a bot', () => {
  it.each([
    [Normal, 50, 1],
    [Normal, 200, 0],
    [Easy, 50, 0],
  ])('of skill %i with %i warmth drinks %i mugs', (botSkill, warmth, mugs) => {
    const scene = course(level, { ...inMode('freeze'), botSkill });
    scene.world.players[0].warmth = warmth;
    scene.run(4 * 60, [0]);
    expect(scene.eventsOf(EventKind.Cocoa)).toHaveLength(mugs);
  });

  it("slides into a teammate's ice", () => {
    const scene = course(level, inMode('freeze'));
    scene.put(2, [300, 0, REST], { status: Status.Frozen });
    scene.run(5 * 60, [0]);
    expect([EventKind.SlideThaw, EventKind.Thaw].flatMap(scene.eventsOf)).toMatchObject([
      { seat: 2 },
      { seat: 2 },
    ]);
  });

  it('fetches the fish, and takes it away from a foe', () => {
    const scene = course(level, inMode('fish'));
    resetFish(scene.world);
    const foe = scene.put(1, [600, 200, REST]);
    const bot = scene.world.players[0];
    scene.run(5 * 60, [0], () => bot.hasFish === 1);
    scene.run(4 * 60, [0]);
    expect([bot.hasFish, toUnits(bot.position.distanceTo(foe.position)) > 800]).toEqual([1, true]);
  });

  it('runs down a foe who has the fish', () => {
    const scene = course(level, inMode('fish'));
    resetFish(scene.world);
    scene.put(1, [300, 200, REST]);
    scene.run(8 * 60, [0]);
    expect(scene.eventsOf(EventKind.FishTaken).map(({ seat }) => seat)).toEqual([1, 0]);
  });

  it('runs in from afar where there are only tags', () => {
    const scene = course(level, inMode('pure-tag'));
    scene.put(1, [500, 0, REST]);
    scene.run(5 * 60, [0]);
    expect(scene.eventsOf(EventKind.Freeze)).toMatchObject([{ seat: 1, other: 0 }]);
  });

  function rushed(seed, ticks) {
    const scene = course(level, { ...inMode('freeze'), ...HARMLESS, botSkill: Hard }, seed);
    const { position } = scene.put(0, [0, 0, REST]);
    const rusher = scene.put(1, [600, 0, REST]);
    scene.run(ticks, [0], () => {
      const yaw = angleOf(position.x - rusher.position.x, position.y - rusher.position.y);
      Object.assign(scene.people[1], { forward: 127, yaw: yaw - rusher.yawOffset });
    });
    return { scene, gap: toUnits(position.distanceTo(rusher.position)) };
  }

  it('backs away from a rusher who would have reached it in 2 s', () => {
    expect(seeds.filter((seed) => rushed(seed, 150).gap > 100).length).toBeGreaterThanOrEqual(4);
  });

  it('tags back when a rusher has cornered it', () => {
    const tagsBack = ({ scene }) => scene.eventsOf(EventKind.Tag).some(({ other }) => other === 1);
    expect(seeds.filter((seed) => tagsBack(rushed(seed, 600))).length).toBeGreaterThanOrEqual(4);
  });
});
