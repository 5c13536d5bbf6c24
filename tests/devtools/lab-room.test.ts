import { describe, expect, test } from 'vitest';
import { LabRoom } from '../../src/devtools/lab-room.ts';
import { describeRole } from '../../src/devtools/strip.ts';
import { TickHistory } from '../../src/devtools/tick-history.ts';
import { tinyGame } from '../../src/lab/tiny-game.ts';

const STEADY = { roundTripMs: 200, jitterMs: 0, lossPercent: 0 };

function open(options = {}) {
  const held = [0, 0, 0, 0];
  const lab = new LabRoom({
    game: tinyGame,
    link: STEADY,
    readCommand: ({ index }, command) => command.set([held[index]]),
    ...options,
  });
  const run = (ms) => {
    for (let left = ms; left > 0; left -= 20) lab.advance(20);
  };
  run(3000);
  return { lab, held, run, room: (index) => lab.peers[index].room };
}

function kindsOf(history, { tick }, seat, count) {
  return Array.from({ length: count }, (_, at) => history.kindAt(tick - count + at, seat));
}
const runsOf = (kinds) => kinds.filter((kind, at) => kind !== kinds[at - 1]);

function expectAgreement(lab) {
  const matches = lab.peers.map(({ room }) => room.match);
  const tick = Math.min(...matches.map((match) => match.confirmedTick));
  expect(matches.map((match) => match.seat)).toEqual([...matches.keys()]);
  expect(matches[0].checksumAt(tick)).not.toBeNull();
  expect(new Set(matches.map((match) => match.checksumAt(tick))).size).toBe(1);
}

describe('a room in the lab', () => {
  test.each([2, 3, 4])('starts with %i peers, in their own seats', (peers) => {
    expectAgreement(open({ peers, link: undefined }).lab);
  });

  test('names what is wrong with its options', () => {
    expect(() => open({ peers: 5 })).toThrow(/peers.*2 to 4/);
    expect(() => open({ link: { lossPercent: 101 } })).toThrow(/lossPercent/);
  });

  test("a link's controls change that link alone", () => {
    const { lab, run, room } = open({ peers: 3 });
    lab.links[0].change({ roundTripMs: 500, jitterMs: 30, lossPercent: 20 });
    run(15_000);
    const [toBen, toCy] = [1, 2].map((other) =>
      room(0)
        .stats()
        .links.find(({ memberId }) => memberId === room(other).me.id),
    );
    expect(Math.abs(toBen.pingMs - 500)).toBeLessThan(40);
    expect(toBen.lossPercent).toBeGreaterThan(8);
    expect(toBen.jitterMs).toBeGreaterThan(5);
    expect(Math.abs(toCy.pingMs - 200)).toBeLessThan(10);
    expect(toCy.lossPercent).toBe(0);
  });

  test('pauses, steps by one tick, and slows', () => {
    const { lab, run, room } = open();
    const { match } = room(0);
    const start = match.tick;
    for (let count = 0; count < 30; count++) lab.step();
    run(1000);
    expect(match.tick).toBe(start + 30);
    Object.assign(lab, { isPaused: false, speed: 0.1 });
    run(10_000);
    expect(Math.abs(match.tick - start - 90)).toBeLessThanOrEqual(1);
  });

  test('goes on without a crashed host, who gets the seat back by reloading', () => {
    const { lab, run, room } = open({ peers: 3 });
    expect([0, 1].map((index) => describeRole(room(index)))).toEqual(['host · leads', 'follows Ana']);
    const { id } = room(0).me;
    lab.crash(0);
    run(8000);
    expect([1, 2].filter((index) => describeRole(room(index)).endsWith('leads'))).toHaveLength(1);
    lab.reload(0);
    lab.add();
    run(8000);
    expect(room(0).me.id).toBe(id);
    expectAgreement(lab);
  });

  test('starts afresh when everyone has crashed and reloads at once', () => {
    const { lab, run } = open();
    for (const act of ['crash', 'reload']) for (const index of [0, 1]) lab[act](index);
    run(8000);
    expectAgreement(lab);
  });

  test('a peer that is cut off merges when its links are mended', () => {
    const { lab, run, room } = open({ peers: 3 });
    for (const link of lab.linksOf(2)) link.setCut(true);
    run(9000);
    expect(room(0).members.map(({ present }) => present)).toEqual([true, true, false]);
    for (const link of lab.linksOf(2)) link.setCut(false);
    run(15_000);
    expectAgreement(lab);
  });
});

describe("a strip's history", () => {
  test('shows guesses at the present, and no rollback while they are right', () => {
    const { run, room } = open();
    const history = new TickHistory(room(0));
    run(1500);
    const { match } = room(0);
    expect(history.seats()).toEqual([0, 1]);
    expect(runsOf(kindsOf(history, match, 0, 60))).toEqual(['confirmed', 'known']);
    expect(runsOf(kindsOf(history, match, 1, 60)).filter((kind) => kind !== 'known')).toEqual([
      'confirmed',
      'guessed',
    ]);
    expect(history.isResimulated(match.tick - 20)).toBe(false);
  });

  test('marks the wrong guesses, and every tick that was run again', () => {
    const { run, room, held } = open();
    const history = new TickHistory(room(0));
    run(1000);
    const redone = [];
    room(0).on('predicted', (_, tick, isResimulated) => isResimulated && redone.push(tick - 1));
    held[1] = 50;
    run(1000);
    const ticks = Array.from({ length: 100 }, (_, age) => room(0).match.tick - 100 + age);
    expect(redone.length).toBeGreaterThan(1);
    expect(ticks.filter((tick) => history.isResimulated(tick))).toEqual(redone);
    expect(ticks.filter((tick) => history.kindAt(tick, 1) === 'wrong')).toEqual(redone);
    expect(ticks.filter((tick) => history.kindAt(tick, 0) === 'wrong')).toEqual([]);
  });

  test("shows a silent player's ticks as filled, also once they are confirmed", () => {
    const { lab, run, room } = open({ peers: 3 });
    const history = new TickHistory(room(0));
    run(1000);
    lab.crash(2);
    run(3000);
    const { match } = room(0);
    expect(runsOf(kindsOf(history, match, 2, 220))).toEqual(['confirmed', 'filled']);
    expect(history.kindAt(match.confirmedTick - 1, 2)).toBe('filled');
  });
});
