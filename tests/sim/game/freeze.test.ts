import { describe, expect, test } from 'vitest';
import { isGhost, Status } from '../../../src/sim/body.ts';
import { pointInUnits } from '../../../src/sim/collision/box.ts';
import { Button } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { isInSolid, isOutside } from '../../../src/sim/invariants.ts';
import { Contents } from '../../../src/sim/level-data.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { units } from '../../../src/sim/math/fixed.ts';
import { Phase } from '../../../src/sim/world.ts';
import { box, FORWARD, floor, inUnits, REST, SPAWN_Y, solo, speedOf, stage } from '../stage.ts';

const TAG = { buttons: Button.Tag };
const RESPAWN = { buttons: Button.Respawn };
const BOT = { buttons: Button.Bot };
const HERE = [
  [-99, -99, 0],
  [99, 99, 200],
];
const liquid = (contents) => ({ brushes: [floor(), box(...HERE, contents)] });
const trigger = (action, place = HERE) => ({ triggers: [{ brushes: [box(...place)], action }] });
const isAtSpawn = (player) => Math.abs(inUnits(player.position)[1] - SPAWN_Y) < 200;

/** Seat 1 comes up from behind and tags seat 0. */
function tagSeatZero({ put, run }, seat = 1) {
  put(seat, [-50, 0, REST]);
  run(1, { [seat]: TAG });
}

const crusher = {
  brushes: [box([-99, -99, 100], [99, 99, 150])],
  facets: [],
  motion: 'bob',
  stops: [0, -100].map((z) => ({ offset: pointInUnits([0, 0, z]), ticks: 60 })),
  waitTicks: 0,
  damage: 50,
  crushes: true,
};
const toOrigin = trigger({ kind: 'teleport', position: pointInUnits([0, 0, REST]), yaw: 0 }, [
  [900, -99, 0],
  [999, 99, 99],
]);

/** Each way of dying that does not freeze: the level, the rules, and what happens to seat 0. */
const ACCIDENTS = {
  drowning: [
    liquid(Contents.Water),
    { breathTicks: 1, drownDamage: 60 },
    ({ play }) => play(130, { buttons: Button.Slide }),
  ],
  crushing: [{ movers: [crusher] }, {}, ({ play }) => play(60)],
  telefrag: [toOrigin, {}, ({ put }) => put(1, [950, 0, REST])],
  'a hard fall': [{}, { hardFallDamage: 200, veryHardFallDamage: 200 }, ({ put }) => put(0, [0, 0, 400])],
  'falling out': [{}, {}, ({ put }) => put(0, [0, 25_000, 0])],
  'a hurt trigger': [trigger({ kind: 'hurt', damage: 5, intervalTicks: 1 }), {}, () => {}],
  'the respawn command': [{}, {}, ({ play }) => play(1, RESPAWN)],
  'a teammate': [{}, { friendlyFire: 1 }, (scene) => tagSeatZero(scene, 2)],
};

describe.each(Object.entries(ACCIDENTS))('%s', (_, [parts, rules, befall]) => {
  function dieAfterEnemyHit(ticksAgo) {
    const scene = stage(parts, rules);
    const player = scene.put(0, [5000, 0, REST]);
    const enemy = scene.put(3, [4000, 0, REST]);
    scene.run(1, { 3: { buttons: Button.Beam } });
    scene.run(ticksAgo);
    scene.put(0, [0, 0, REST]).warmth = 125;
    befall({ ...scene, play: (ticks, command) => scene.run(ticks, [command]) });
    scene.runUntil(() => player.status !== Status.Alive, {}, 200);
    return { ...scene, player, enemy };
  }

  test('only respawns a player, after 1.7 s', () => {
    const { player, runUntil, run } = dieAfterEnemyHit(301);
    expect(player.status).toBe(Status.Down);
    runUntil(() => player.statusTicks === 101);
    run(1);
    expect([player.status, player.warmth, isAtSpawn(player)]).toEqual([Status.Alive, 125, true]);
  });

  test('is no escape within 5 s of enemy damage', () => {
    const { player, enemy } = dieAfterEnemyHit(100);
    expect([player.status, isAtSpawn(player), enemy.freezes]).toEqual([Status.Frozen, true, 1]);
  });
});

describe('the credit for a freeze', () => {
  /** Seats 1 and 3 are both enemies of seat 0, and seat 3 has just hit it with a beam. */
  function afterBeam() {
    const scene = stage(liquid(Contents.Lava));
    const victim = scene.put(0, [5000, 0, REST]);
    const shooter = scene.put(3, [4000, 0, REST]);
    scene.run(1, { 3: { buttons: Button.Beam } });
    expect(victim.warmth).toBe(25);
    return { ...scene, victim, shooter };
  }

  test('goes to the enemy who hit last, and not to one who hit before', () => {
    const { put, run, victim, shooter, eventsOf } = afterBeam();
    put(0, [5000, 0, REST]);
    const tagger = put(1, [4950, 0, REST]);
    run(1, { 1: TAG });
    expect([victim.status, tagger.freezes, shooter.freezes]).toEqual([Status.Frozen, 1, 0]);
    expect(eventsOf(EventKind.Freeze)).toMatchObject([{ seat: 0, other: 1, value: 0b10 }]);
  });

  test.each([
    [250, 1],
    [301, 0],
  ])('lasts 5 s: lava %i ticks after a hit gives the shooter %i', (ticks, freezes) => {
    const { put, run, runUntil, victim, shooter } = afterBeam();
    run(ticks);
    put(0, [0, 0, REST]);
    runUntil(() => victim.status === Status.Frozen, {}, 5);
    expect(shooter.freezes).toBe(freezes);
  });
});

test.each([
  ['lava', liquid(Contents.Lava), {}],
  ['slime', liquid(Contents.Slime), {}],
  [
    "one's own snowball",
    { brushes: [floor(), box([-99, -99, 60], [99, 99, 99])] },
    { buttons: Button.Snowball, pitch: -16_384 },
  ],
])('%s freezes on the spot', (_, parts, command) => {
  const { player, playUntil } = solo(parts);
  playUntil(() => player.status !== Status.Alive, command);
  expect([player.status, isAtSpawn(player)]).toEqual([Status.Frozen, false]);
});

test('a fall hurts as in Quake: not from 240, 5 from 260, 10 from 400', () => {
  const losses = [240, 260, 400].map((height) => {
    const { player, play } = solo({}, [0, 0, REST + height]);
    play(90);
    return 125 - player.warmth;
  });
  expect(losses).toEqual([0, 5, 10]);
});

test('nobody freezes in warm-up', () => {
  const scene = solo();
  scene.world.game.phase = Phase.Warmup;
  tagSeatZero(scene);
  expect(scene.player.status).toBe(Status.Down);
});

test.each([
  [178, {}, Status.Down],
  [179, {}, Status.Frozen],
  [1, { buttons: Button.Beam }, Status.Frozen],
])('spawning protects for 3 s, or until an attack: %i ticks of %o', (ticks, command, status) => {
  const scene = solo();
  scene.play(1, RESPAWN);
  scene.playUntil(() => scene.player.status === Status.Alive);
  scene.put(0, [0, 0, REST]);
  scene.play(ticks, command);
  tagSeatZero(scene);
  expect(scene.player.status).toBe(status);
});

test('the respawn command works once in 20 s, and never while frozen', () => {
  const { play, put, player, eventsOf } = solo();
  for (let tick = 0; tick < 1300; tick++) play(1, tick % 2 ? {} : RESPAWN);
  expect(eventsOf(EventKind.Knockout)).toHaveLength(2);
  put(0, [0, 0, REST], Status.Frozen).respawnCooldown = 0;
  play(1, RESPAWN);
  expect(player.status).toBe(Status.Frozen);
});

describe('a block of ice', () => {
  test('keeps its velocity, falls and does not bounce', () => {
    const scene = solo({}, [0, 0, 40]);
    scene.player.velocity.set(0, units(300), units(200));
    tagSeatZero(scene);
    expect([scene.player.status, speedOf(scene.player)]).toEqual([Status.Frozen, 300]);
    scene.playUntil(() => scene.player.ground !== 0);
    scene.play(120, FORWARD, () => expect(inUnits(scene.player.position)[2]).toBe(REST));
    expect(speedOf(scene.player)).toBe(0);
  });

  test.each([
    ['shot', { buttons: Button.Beam }],
    ['walked into', FORWARD],
  ])('moves when %s, and survives', (_, command) => {
    const { put, play } = solo();
    const block = put(1, [60, 0, REST], Status.Frozen);
    play(200, command);
    expect([block.status, inUnits(block.position)[0] > 300]).toEqual([Status.Frozen, true]);
  });

  test('rides jump pads', () => {
    const { put, run } = stage(
      trigger({ kind: 'push', velocity: pointInUnits([0, 0, 600]) }, [
        [-9, -9, 0],
        [9, 9, 4],
      ]),
    );
    const block = put(1, [0, 0, REST], Status.Frozen);
    run(40);
    expect(inUnits(block.position)[2]).toBeGreaterThan(200);
  });

  test('is not left in a low roof, and its player returns at a spawn point', () => {
    const scene = solo({ brushes: [floor(), box([-20, -99, 44], [99, 99, 99])] }, [-200, 0, REST]);
    scene.put(0, [0, 0, REST]).sliding = 1;
    tagSeatZero(scene);
    expect([scene.player.status, isInSolid(scene.world, scene.player)]).toEqual([Status.Frozen, false]);
    scene.put(2, [-70, 60, REST]);
    scene.playUntil(() => scene.player.status === Status.Alive);
    expect(isAtSpawn(scene.player)).toBe(true);
  });

  test('is moved aside by a crusher, not destroyed', () => {
    const { put, run } = stage({ movers: [crusher] });
    const block = put(1, [0, 0, REST], Status.Frozen);
    run(60);
    expect([block.status, isAtSpawn(block)]).toEqual([Status.Frozen, true]);
  });
});

describe('thawing', () => {
  function frozenMate(distance, parts = {}) {
    const scene = solo(parts);
    const block = scene.put(2, [distance, 0, REST], Status.Frozen);
    return { ...scene, block, ticksToThaw: () => scene.playUntil(() => block.status === Status.Alive) };
  }

  test('takes a teammate 3 s within 100, scores, and happens where the block stood', () => {
    const { block, player, ticksToThaw } = frozenMate(100);
    expect(ticksToThaw()).toBe(180);
    expect([inUnits(block.position), block.warmth, player.thaws]).toEqual([[100, 0, REST], 125, 1]);
  });

  test('starts again when nobody is near', () => {
    const { put, play, block, ticksToThaw } = frozenMate(60);
    play(170);
    expect(block.thawProgress).toBe(170);
    put(0, [-60, 0, REST]);
    play(1);
    put(0, [0, 0, REST]);
    expect(ticksToThaw()).toBe(180);
  });

  test.each([
    ['from 101', 101, {}],
    ['through a wall', 60, { brushes: [floor(), box([29, -99, 0], [31, 99, 99])] }],
  ])('does not work %s, so the block melts after 150 s', (_, distance, parts) => {
    expect(frozenMate(distance, parts).ticksToThaw()).toBe(9000);
  });

  test('is not done by enemies', () => {
    const { put, play } = solo();
    const block = put(1, [60, 0, REST], Status.Frozen);
    play(60);
    expect(block.thawProgress).toBe(0);
  });

  test.each([
    ['lava', liquid(Contents.Lava)],
    ['a pit', liquid(Contents.Pit)],
    ['the void', { brushes: [] }],
  ])('takes 5 s in %s, and ends at a spawn point', (_, parts) => {
    const { world, put, runUntil } = stage(parts);
    const block = put(1, [0, 0, REST], Status.Frozen);
    runUntil(() => block.hazardTicks > 0);
    expect(runUntil(() => block.status === Status.Alive || isOutside(world, block))).toBe(299);
    expect(isAtSpawn(block)).toBe(true);
  });
});

describe('a ghost', () => {
  function ghost(rules = {}) {
    const scene = solo({ brushes: [floor(), box([100, -99, 0], [200, 99, 99])] }, [0, 0, REST], {
      teamSize: 3,
      ...rules,
    });
    tagSeatZero(scene);
    const held = scene.playUntil(() => isGhost(scene.player, scene.world.rules), { forward: -127 });
    return { ...scene, held };
  }

  test('rises after 4 s, flies through walls and stops dead, leaving its block', () => {
    const { player, play, held } = ghost();
    play(61, FORWARD);
    play(60);
    expect([held, inUnits(player.ghostPosition)[0], player.position.x]).toEqual([240, 480, 0]);
  });

  test('follows each live teammate in turn', () => {
    const { world, player, play } = ghost();
    const followed = [Button.Beam, Button.Beam, Button.Beam, Button.Snowball].map((buttons) => {
      play(1, { buttons });
      play(1);
      return player.following;
    });
    expect(followed).toEqual([2, 4, 2, -1]);
    expect(player.ghostPosition.x).toBe(world.players[2].position.x);
  });

  test('swaps places with a free bot, and looks where the bot did', () => {
    const { world, player, run } = ghost();
    const bot = world.players[4];
    run(1, { 4: { ...BOT, yaw: degrees(90) } });
    const place = inUnits(bot.position);
    run(2, { 0: TAG, 4: { ...BOT, yaw: degrees(90) } });
    expect([player.status, inUnits(player.position), player.yaw]).toEqual([Status.Alive, place, degrees(90)]);
    expect([bot.status, inUnits(bot.position), player.timesFrozen]).toEqual([Status.Frozen, [0, 0, REST], 1]);
  });

  test.each([
    ['with a human', {}, {}],
    ['when the rule is off', { ghostSwap: 0 }, BOT],
  ])('cannot swap %s', (_, rules, mate) => {
    const { player, run } = ghost(rules);
    run(1, { 0: TAG, 2: mate });
    expect(player.status).toBe(Status.Frozen);
  });
});
