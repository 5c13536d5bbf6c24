// COLDSNAP_SCHEDULES=1000000 plays that many schedules, and prints how many states were explored.

import { afterEach, describe, expect, test } from 'vitest';
import { Consensus, NOTHING } from '../../../src/net/consensus/consensus.ts';
import { explore } from './explore.ts';
import { playSchedule } from './schedules.ts';

const SCHEDULES = Number(process.env.COLDSNAP_SCHEDULES ?? 3000);
const HOUR_MS = 3_600_000;

// biome-ignore format: a row for each room
const ROOMS = {
  two: { members: 2, electorates: [[1, 2], [2, 1], [1], [2]], ticks: 1, terms: 3, revisions: 4 },
  three: { members: 3, electorates: [[1, 2, 3]], ticks: 1, terms: 2, revisions: 3 },
  growing: { members: 3, electorates: [[1, 2], [1, 2, 3]], ticks: 1, terms: 2, revisions: 3 },
};

function playSchedules(count) {
  let terms = 0;
  for (let seed = 1; seed <= count; seed++) terms += playSchedule(seed).terms;
  return terms / count;
}

test.each(Object.entries(ROOMS))(
  'no state changes a confirmed tick: %s',
  (name, room) => {
    const states = explore(room);
    if (process.env.COLDSNAP_SCHEDULES) console.info(`${name}: ${states} states`);
    expect(states).toBeGreaterThan(10_000);
  },
  HOUR_MS,
);

test(
  `${SCHEDULES} random schedules, with several elections each, are safe and settle`,
  () => expect(playSchedules(SCHEDULES)).toBeGreaterThan(3),
  HOUR_MS,
);

describe('a planted bug is found', () => {
  const { prototype } = Consensus;
  const real = Object.getOwnPropertyDescriptors(prototype);
  const planted = [];
  /** Mocks that record their calls would run out of memory here. */
  function plant(name, body) {
    planted.push(name);
    Object.defineProperty(prototype, name, { ...real[name], [real[name].get ? 'get' : 'value']: body });
  }
  afterEach(() => {
    for (const name of planted.splice(0)) Object.defineProperty(prototype, name, real[name]);
  });
  const UNSAFE = /two leaders|a confirmed tick changed/;

  test('a quorum one too small', () => {
    plant('isQuorum', function (agrees) {
      return this.current.voters.filter(agrees).length >= Math.floor(this.current.voters.length / 2);
    });
    expect(() => explore(ROOMS.three)).toThrow(UNSAFE);
  });

  test('half is a quorum, with no tie-breaker', () => {
    plant('isQuorum', function (agrees) {
      return 2 * this.current.voters.filter(agrees).length >= this.current.voters.length;
    });
    expect(() => explore(ROOMS.two)).toThrow(UNSAFE);
  });

  test('a winner may fill below what a voter holds', () => {
    plant('hasWon', function () {
      return this.role === 'candidate' && this.isQuorumInStep(this.term, ({ vote }) => vote === this.id);
    });
    expect(() => explore(ROOMS.three)).toThrow('a confirmed tick changed');
  });

  test('a member votes twice in one term', () => {
    plant('hear', function (from, report) {
      real.hear.value.call(this, from, report);
      if (report.term === this.term && report.vote === from && this.role === 'follower') this.vote = from;
    });
    expect(() => playSchedules(3000)).toThrow(UNSAFE);
  });

  test('voters change one at a time, with no quorum of both sets', () => {
    plant('revise', function (wanted) {
      return { ...real.revise.value.call(this, wanted), previousVoters: [] };
    });
    expect(() => explore(ROOMS.growing)).toThrow(UNSAFE);
  });

  test('voters change again before the last change is agreed', () => {
    plant('canChangeVoters', function () {
      return this.role === 'leader';
    });
    expect(() => playSchedules(3000)).toThrow(UNSAFE);
  });

  test('a quorum confirms without the leader', () => {
    plant('confirmable', function () {
      const held = (voter) => this.reportInStep(voter, this.revisionTerm)?.held ?? NOTHING;
      const ticks = this.current.voters.map(held);
      return Math.max(0, ...ticks.filter((tick) => this.isQuorum((voter) => held(voter) >= tick)));
    });
    expect(() => explore(ROOMS.three)).toThrow('a confirmed tick changed');
  });

  test('a report counts under any revision', () => {
    plant('reportInStep', function (member, term) {
      const report = this.reportOf(member);
      return report?.term === term ? report : undefined;
    });
    expect(() => playSchedules(3000)).toThrow(UNSAFE);
  });

  test('no pre-vote', () => {
    plant('shouldStand', function (conditions) {
      const isCutOff = this.role === 'follower' && this.vote > 0 && !conditions.isHeard(this.vote);
      return isCutOff || real.shouldStand.value.call(this, conditions);
    });
    expect(() => playSchedules(3000)).toThrow('could not hear the leader deposed it');
  });

  test('a candidate waits for ever after a split vote', () => {
    plant('isLed', function (conditions) {
      return this.role === 'candidate' || real.isLed.value.call(this, conditions);
    });
    expect(() => playSchedules(3000)).toThrow('elects no leader');
  });
});
