import { describe, expect, it } from 'vitest';
import { loadArena } from '../../src/level/arenas/index.ts';
import { MatchGame } from '../../src/net/match-game.ts';
import { pointInUnits } from '../../src/sim/collision/box.ts';
import { Button, Call, createCommands, ROW_WORDS } from '../../src/sim/command.ts';
import { LEVEL_LIMITS } from '../../src/sim/level-data.ts';
import { createAutopilot, freezeTag, Match } from '../../src/sim/match.ts';
import { createRules } from '../../src/sim/rules.ts';
import { createWorld, step } from '../../src/sim/step.ts';
import { levelOf } from './bots/course.ts';
import { box } from './stage.ts';

const level = loadArena('floes').physics;
const rules = createRules({ teamSize: 4, botSkill: 2, warmupTicks: 0, countdownTicks: 0 });
const noCommands = () => new Int32Array(ROW_WORDS);

function played(ticks, seed = 1) {
  const match = new Match(level, rules, seed);
  for (let tick = 0; tick < ticks; tick++) match.step(noCommands(), 0);
  return match;
}

describe('a match', () => {
  it('is the same for one seed, and differs for another', () => {
    expect(played(600).state).toEqual(played(600).state);
    expect(played(600, 2).world.checksum()).not.toBe(played(600).world.checksum());
  });

  it("has the seat's bot play for as long as its player's command says that they are away", () => {
    const match = played(0);
    const words = noCommands();
    const [command] = createCommands(words);
    for (let tick = 0; tick < 120; tick++) {
      words.fill(0);
      command.call = Call.Away;
      match.step(words, 1);
    }
    expect(match.state).toEqual(played(120).state);
    match.step(noCommands(), 1);
    expect(match.world.players[0].bot).toBe(0);
  });

  it('keeps all that bots remember in its state: any copy goes on exactly as the original does', () => {
    const match = played(0);
    const copies = [played(100), played(333)];
    for (let tick = 0; tick < 3000; tick++) {
      // Seats change hands too, and each copy has last been somewhere else.
      const humans = (tick >> 8) & 5;
      const copy = copies[(tick >> 2) & 1];
      copy.state.set(match.state);
      copy.step(noCommands(), humans);
      match.step(noCommands(), humans);
      expect(copy.checksum()).toBe(match.checksum());
    }
    expect(match.world.players.some(({ freezes }) => freezes > 0)).toBe(true);
  });

  it("leaves people's commands alone, and writes bots' beside them with a mark", () => {
    const match = played(0);
    const words = noCommands();
    const commands = createCommands(words);
    Object.assign(commands[1], { forward: 99, yaw: 1234 });
    match.step(words, 0b10);
    expect([commands[1].forward, commands[1].yaw, match.commands[1].forward]).toEqual([99, 1234, 99]);
    expect(commands.map(({ buttons }) => buttons & Button.Bot)).toEqual([64, 0, 64, 64, 64, 64, 64, 64]);
  });

  it('has bots that play by ordinary commands, which replay with no bots', () => {
    const match = played(0);
    const world = createWorld(level, rules, 1);
    for (let tick = 0; tick < 2000; tick++) {
      match.step(noCommands(), 0);
      step(world, match.commands);
      const fits = match.commands.every(
        ({ forward, right, yaw, pitch }) =>
          Math.max(Math.abs(forward), Math.abs(right)) <= 127 &&
          (yaw << 16) >> 16 === yaw &&
          Math.abs(pitch) <= 16_384,
      );
      expect(fits).toBe(true);
    }
    expect(world.words).toEqual(match.world.words);
  });

  it("has a checksum and a name for every word, the bots' and the holders' too", () => {
    const match = played(60);
    const checksum = match.checksum();
    const last = match.state.length - 1;
    match.state[last]++;
    expect(match.checksum()).not.toBe(checksum);
    expect([match.describe(0), match.describe(last)]).toEqual([
      'game.tick',
      expect.stringMatching(/^holders\[7]\.\w+$/),
    ]);
  });

  it('fits in 8 kB with as many movers and mugs as a level may have', () => {
    const stops = [0, 8].map((z) => ({ offset: pointInUnits([0, 0, z]), ticks: 9 }));
    const brushes = [box([0, 0, 500], [9, 9, 509])];
    const mover = { brushes, facets: [], motion: 'bob', stops, waitTicks: 0, damage: 0, crushes: false };
    const crowded = levelOf({
      movers: Array(LEVEL_LIMITS.movers).fill(mover),
      cocoa: Array(LEVEL_LIMITS.cocoa).fill([0, 0, 0]),
    });
    expect(new Match(crowded, rules, 1).state.byteLength).toBeLessThanOrEqual(8000);
  });

  it('is a game that the netcode accepts', () => {
    expect(MatchGame.of(freezeTag(level, rules, 1)).create().state).toEqual(played(0).state);
  });
});

describe('an autopilot', () => {
  it("plays a person's seat without touching the match that it reads", () => {
    const match = played(0);
    const pilot = createAutopilot(level, rules, 0);
    const words = noCommands();
    let pressed = 0;
    for (let tick = 0; tick < 1500; tick++) {
      const checksum = match.checksum();
      pilot(match, words);
      expect(match.checksum()).toBe(checksum);
      match.step(words, 1);
      pressed |= match.commands[0].buttons;
    }
    expect(pressed & (Button.Beam | Button.Snowball)).not.toBe(0);
    expect(pressed & Button.Bot).toBe(0);
  });
});
