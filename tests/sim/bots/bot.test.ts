import { describe, expect, it } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import {
  ATTACK_BUTTONS,
  Button,
  COMMAND_FIELDS,
  COMMAND_WORDS,
  ROW_WORDS,
} from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { Harm } from '../../../src/sim/game/harm.ts';
import { throwSnowball } from '../../../src/sim/game/snowballs.ts';
import { createAutopilot } from '../../../src/sim/match.ts';
import { degrees, wrapAngle } from '../../../src/sim/math/angle.ts';
import { toUnits, WHOLE } from '../../../src/sim/math/fixed.ts';
import { Vector } from '../../../src/sim/math/vector.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { box, REST, ramp, SPAWN_Y, speedOf, vector } from '../stage.ts';
import { course, levelOf, yard } from './course.ts';

const [EASY, NORMAL, HARD, EXPERT] = [0, 1, 2, 3];
const SKILLS = [EASY, NORMAL, HARD, EXPERT];
const FROZEN = { status: Status.Frozen };
const open = levelOf();
/** A perch too small to move on, facing a yard that it cannot reach. */
const perched = levelOf({
  brushes: [box([-310, -10, -64], [-290, 10, 0]), box([0, -3000, -64], [600, 3000, 0])],
});

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const wordsOf = (command) => COMMAND_FIELDS.map(({ name }) => command[name]);
const attacksOf = (scene) => [EventKind.Beam, EventKind.Throw, EventKind.Tag].flatMap(scene.eventsOf);

describe('a bot', () => {
  it('hunts down a foe who is round a corner, and freezes them', () => {
    const scene = course(levelOf({ brushes: [yard(), box([0, -500, 0], [32, 300, 300])] }), { teamSize: 1 });
    const foe = scene.put(1, [700, -400, REST]);
    scene.run(40 * 60, [0], () => foe.status === Status.Frozen);
    expect(scene.eventsOf(EventKind.Freeze)).toMatchObject([{ seat: 1, other: 0 }]);
  });

  it('never attacks a foe whom a wall hides, however near', () => {
    const scene = course(levelOf({ brushes: [yard(), box([0, -900, 0], [8, 900, 400])] }), {
      botSkill: HARD,
    });
    scene.put(1, [30, 0, REST]);
    scene.run(15 * 60, [0]);
    expect(attacksOf(scene)).toEqual([]);
  });

  it('does not notice a quiet foe behind its back until they hit it', () => {
    const scene = course(perched, { botSkill: HARD, knockback: 0 });
    const bot = scene.put(0, [-300, 0, REST], { facing: 180 });
    scene.put(1, [500, 0, REST], { facing: 180 });
    scene.run(180, [0]);
    expect(attacksOf(scene)).toEqual([]);
    scene.people[1].buttons = Button.Beam;
    scene.run(1, [0]);
    scene.people[1].buttons = 0;
    scene.run(120, [0]);
    expect(bot.warmth).toBe(25);
    expect(attacksOf(scene).some(({ seat }) => seat === 0)).toBe(true);
  });

  describe.each(SKILLS)('of skill %i', (botSkill) => {
    it.each([
      [
        'a foe appears',
        (scene) => scene.put(1, scene.world.players[0].position.toPoint().map(toUnits).with(2, 130)),
      ],
      ['a teammate freezes', (scene) => scene.put(2, [-850, -450, REST], FROZEN)],
    ])('does nothing different for 200 ms after %s, and then does', (_, surprise) => {
      for (let moment = 40; moment < 52; moment++) {
        const [calm, surprised] = [false, true].map((happens) => {
          const scene = course(open, { botSkill }, moment);
          const commands = [];
          scene.run(moment, [0]);
          if (happens) surprise(scene);
          scene.run(90, [0], () => void commands.push(wordsOf(scene.match.commands[0]).join()));
          return commands;
        });
        expect(calm.findIndex((command, tick) => command !== surprised[tick])).toBeGreaterThanOrEqual(12);
      }
    });

    it('turns no faster than a person', () => {
      const scene = course(open, { botSkill });
      scene.put(1, [-400, 30, REST]);
      const turns = [];
      let yaw = 0;
      scene.run(300, [0], () => {
        turns.push(Math.abs(wrapAngle(scene.match.commands[0].yaw - yaw)));
        yaw = scene.match.commands[0].yaw;
      });
      expect(Math.max(...turns)).toBeLessThanOrEqual(degrees([180, 300, 480, 720][botSkill] / 60) + 1);
      expect(sum(turns)).toBeGreaterThan(degrees(120));
    });
  });

  it('aims for the head of a foe behind a parapet', () => {
    const level = levelOf({
      brushes: [
        box([-310, -10, -64], [-290, 10, 0]),
        box([0, -100, -64], [100, 100, 0]),
        box([0, -100, 0], [8, 100, 42]),
      ],
    });
    const scene = course(level, { botSkill: HARD });
    scene.put(1, [30, 0, REST]);
    scene.run(30 * 60, [0], () => scene.eventsOf(EventKind.Hurt).length > 0);
    expect(scene.eventsOf(EventKind.Hurt)).toMatchObject([{ seat: 1, other: 0 }]);
  });

  it('shoots less while its team is ahead early in a round, and more late in one', () => {
    const [ahead, level, late] = [
      [FROZEN, 180],
      [{}, 180],
      [{}, 100],
    ].map(([partner, secondsLeft]) => {
      const scene = course(perched, { beamDamage: 0, snowballDamage: 0, splashDamage: 0 });
      scene.put(1, [300, 0, REST]);
      scene.put(3, [0, SPAWN_Y, REST], partner);
      scene.world.game.ticksLeft = secondsLeft * 60;
      scene.run(40 * 60, [0]);
      return attacksOf(scene).length;
    });
    expect(ahead).toBeLessThan(level);
    expect(level).toBeLessThan(late);
  });

  it('keeps to one rescue when the way there leads nearer to another', () => {
    const scene = course(levelOf({ brushes: [yard(), box([-200, -500, 0], [-180, 300, 300])] }), {
      teamSize: 3,
    });
    scene.put(0, [-300, -100, REST]);
    scene.put(2, [-100, -100, REST], FROZEN);
    scene.put(4, [-600, 100, REST], FROZEN);
    scene.run(9 * 60, [0, 2, 4], () => scene.eventsOf(EventKind.Thaw).length > 0);
    expect(scene.eventsOf(EventKind.Thaw)).toMatchObject([{ seat: 2 }]);
  });

  it('leads a runner with its snowballs', () => {
    const bursts = seeds(16).flatMap((seed) => {
      const scene = course(
        perched,
        { botSkill: HARD, beamRefireTicks: 6, beamDamage: 0, warmth: 1000 },
        seed,
      );
      scene.put(1, [200, -500, REST], { facing: 90 });
      scene.people[1].forward = 127;
      scene.run(200, [0]);
      return scene.eventsOf(EventKind.Throw).length > 0 ? [scene.eventsOf(EventKind.Hurt).length > 0] : [];
    });
    // By the time that a ball has crossed, the runner is 180 units on: well outside the splash.
    expect(sum(bursts) / bursts.length).toBeGreaterThan(0.6);
  });

  it('dodges a snowball that would have hit it, more often the better it is', () => {
    const hits = [EASY, HARD].map((botSkill) =>
      sum(
        seeds(30).map((seed) => {
          const scene = course(open, { botSkill, beamDamage: 0, splashDamage: 0, thawTicks: 3600 }, seed);
          // It stands beside a block, and the ball comes in past it.
          scene.put(2, [-250, 0, REST], FROZEN);
          scene.run(seed + 60, [0]);
          const bot = scene.world.players[0];
          const aim = new Vector().setDirection(bot.yaw + degrees(50), 0);
          const from = new Vector().copy(bot.position).addScaled(aim, 850 << 10);

          throwSnowball(scene.world, scene.world.players[1], from, aim.resize(-WHOLE, WHOLE));
          scene.run(70, [0]);
          return scene.eventsOf(EventKind.Burst).some(({ other }) => other === 0);
        }),
      ),
    );
    expect(hits[0]).toBeGreaterThan(10);
    expect(hits[1]).toBeLessThan(hits[0] / 2);
  });

  it('runs in to tag a foe who is close', () => {
    const tags = seeds(10).filter((seed) => {
      const scene = course(open, { botSkill: HARD, warmth: 1000, knockback: 0 }, seed);
      scene.put(1, [-200, 0, REST]);
      scene.run(240, [0]);
      return scene.eventsOf(EventKind.Tag).some(({ other }) => other === 1);
    });
    expect(tags.length).toBeGreaterThan(3);
  });

  it('slides down a hill on its belly, faster than it could run, but not up it', () => {
    const hill = levelOf({ brushes: [box([-900, -2000, -64], [1300, 2000, 0]), ramp(0, 1200, 400)] });
    const topSpeedsSliding = [
      [
        [1100, 0, 420],
        [-600, 0, REST],
      ],
      [
        [-600, 0, REST],
        [1100, 0, 420],
      ],
    ].map(([from, to]) => {
      const scene = course(hill);
      const bot = scene.put(0, from);
      scene.put(2, to, FROZEN);
      let topSpeed = 0;
      scene.run(200, [0], () => {
        if (bot.sliding) topSpeed = Math.max(topSpeed, speedOf(bot));
      });
      return topSpeed;
    });
    expect(topSpeedsSliding[0]).toBeGreaterThan(400);
    expect(topSpeedsSliding[1]).toBe(0);
  });

  it('thaws a person before a bot, even one who is much nearer', () => {
    const scene = course(open, { teamSize: 3 });
    scene.put(2, [-500, 0, REST], FROZEN);
    scene.put(4, [800, 400, REST], FROZEN);
    scene.run(20 * 60, [0, 2]);
    expect(scene.eventsOf(EventKind.Thaw).map(({ seat }) => seat)).toEqual([4, 2]);
  });

  it('walks round a block that stands on its route', () => {
    const scene = course(open);
    scene.put(1, [0, 0, REST], FROZEN);
    scene.put(2, [600, 0, REST], FROZEN);
    scene.run(7 * 60, [0]);
    expect(scene.eventsOf(EventKind.Thaw)).toMatchObject([{ seat: 2 }]);
  });

  it('asks to respawn from a hole that it cannot leave', () => {
    const sides = [
      [-600, -60],
      [60, 600],
    ].flatMap(([from, to]) => [box([from, -600, -200], [to, 600, 0]), box([-60, from, -200], [60, to, 0])]);
    const scene = course(levelOf({ brushes: [...sides, box([-60, -60, -264], [60, 60, -200])] }));
    scene.put(0, [0, 0, REST - 200]);
    scene.run(10 * 60, [0], () => scene.eventsOf(EventKind.Knockout).length > 0);
    expect(scene.eventsOf(EventKind.Knockout)).toMatchObject([{ seat: 0, value: Harm.RespawnCommand }]);
  });

  it('takes over a seat in mid-air without a jerk, and gets on with the game', () => {
    const scene = course(open);
    scene.put(2, [600, 300, REST], FROZEN);
    Object.assign(scene.people[0], { yaw: degrees(170), forward: 127, buttons: Button.Jump });
    scene.run(20, []);
    scene.run(1, [0]);
    expect(scene.match.commands[0]).toSatisfy(({ yaw }) => Math.abs(yaw - degrees(170)) < degrees(5));
    scene.run(10 * 60, [0]);
    expect(scene.eventsOf(EventKind.Thaw)).toMatchObject([{ seat: 2, other: 0 }]);
  });

  it('lies still once a ghost has swapped with it, and plays on when it is thawed', () => {
    const scene = course(open, { frozenHoldTicks: 10 });
    scene.put(2, [800, 400, REST], FROZEN);
    scene.run(60, [0]);
    scene.people[2].buttons = Button.Tag;
    scene.run(5, [0]);
    const bot = scene.world.players[0];
    expect(bot.status).toBe(Status.Frozen);
    expect(wordsOf(scene.match.commands[0]).slice(0, 3)).toEqual([0, 0, Button.Bot]);
    scene.put(2, [750, 400, REST]);
    scene.run(6 * 60, [0]);
    expect(bot.status).toBe(Status.Alive);
    expect(toUnits(bot.position.distanceTo(vector([800, 400, REST])))).toBeGreaterThan(100);
  });

  it('holds its fire once the round is over', () => {
    const scene = course(open, { teamSize: 1, roundEndTicks: 600 });
    scene.put(1, [0, 0, REST]);
    scene.world.game.ticksLeft = 1;
    let pressed = 0;
    scene.run(400, [0], () => {
      pressed |= scene.match.commands[0].buttons;
    });
    expect(pressed & ATTACK_BUTTONS).toBe(0);
  });
});

describe('skill', () => {
  it.each([
    [NORMAL, EASY],
    [HARD, NORMAL],
    [EXPERT, HARD],
  ])('%i beats %i in at least two duels of three', (better, worse) => {
    const wins = [0, 0];
    for (const seed of seeds(60)) {
      const { match, world, put } = course(open, { teamSize: 1, botSkill: worse }, seed);
      const seat = seed & 1;
      const pilot = createAutopilot(open, createRules({ botSkill: better }), seat, seed);
      const words = new Int32Array(ROW_WORDS);
      put(0, [-300, 0, REST]);
      put(1, [300, 0, REST], { facing: 180 });
      while (world.game.scores[0] + world.game.scores[1] === 0 && world.game.tick < 3600) {
        pilot(match, words.subarray(COMMAND_WORDS * seat));
        match.step(words, 1 << seat);
      }
      wins[0] += world.game.scores[seat];
      wins[1] += world.game.scores[1 - seat];
    }
    expect(wins[0]).toBeGreaterThanOrEqual(Math.max(30, 2 * wins[1]));
  });
});
