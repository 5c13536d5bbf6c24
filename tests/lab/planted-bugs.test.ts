// Each test breaks the netcode in one way, and requires a checker to say so. Bugs in the state machine itself are
// planted in tests/net/consensus.

import { afterEach, expect, test } from 'vitest';
import { LivenessChecker } from '../../src/lab/checkers/liveness.ts';
import { runSeed } from '../../src/lab/stress-run.ts';
import { tinyGame } from '../../src/lab/tiny-game.ts';
import { Consensus } from '../../src/net/consensus/consensus.ts';
import { Deadline } from '../../src/net/match/deadline.ts';
import { Exchange } from '../../src/net/match/exchange.ts';
import { Roster } from '../../src/net/membership/roster.ts';
import { CommandLog } from '../../src/net/rollback/command-log.ts';
import { runningMatch } from '../net/support.ts';

const CLEAN = { link: { roundTripMs: 60, jitterMs: 0, lossPercent: 0 } };
const repairs = [];

/** `createBug` is given the real method. */
function plant({ prototype }, name, createBug) {
  const real = prototype[name];
  prototype[name] = createBug(real);
  repairs.push(() => Object.assign(prototype, { [name]: real }));
}

afterEach(() => {
  for (const repair of repairs.splice(0)) repair();
});

/** Why the first of a few runs with a faulty minority fails. */
function firstFailure() {
  for (let seed = 1; seed <= 10; seed++) {
    const { failure } = runSeed(
      { game: tinyGame, faults: 'minority', peers: 3, seconds: 15, ...CLEAN },
      seed,
    );
    if (failure) return failure.reason;
  }
  return 'none';
}

test('with no bug, those runs pass', () => {
  expect(firstFailure()).toBe('none');
});

test('a command is altered on its way', () => {
  plant(
    Exchange,
    'append',
    (real) =>
      function (queue, from, end) {
        if (end > 100) this.deltas[(end - 1 - from) * this.command.length]++;
        real.call(this, queue, from, end);
      },
  );
  expect(firstFailure()).toMatch(/never pressed|other commands than its peers/);
});

test('a command is altered before it is sent, so that all agree on it', () => {
  plant(
    CommandLog,
    'append',
    (real) =>
      function (queue, command) {
        real.call(this, queue, queue.next === 100 ? command.with(0, 77) : command);
      },
  );
  expect(firstFailure()).toMatch(/confirmed a command that seat \d never pressed at tick 100/);
});

test('a quorum one too small', () => {
  plant(
    Consensus,
    'isQuorum',
    () =>
      function (agrees) {
        return this.current.voters.filter(agrees).length >= Math.max(1, this.current.voters.length >> 1);
      },
  );
  expect(firstFailure()).toMatch(/other commands than its peers|changed what it had confirmed/);
});

test('a fill begins below what the leader has said it holds', () => {
  plant(
    Deadline,
    'revise',
    (real) =>
      function (track, floor) {
        const span = real.call(this, track, floor);
        const last = span?.fills.at(-1);
        return span && { ...span, fills: span.fills.with(-1, { ...last, from: last.from - 3 }) };
      },
  );
  expect(firstFailure()).toMatch(/other commands than its peers|desynced/);
});

test('a leader fills a seat on its own word', () => {
  plant(Roster, 'isAttested', () => () => true);
  const { lab, pages } = runningMatch(5, CLEAN);
  new LivenessChecker(lab.game, pages.slice(2), 60);
  // It hears two members well, and from them nothing of seat 4.
  const { exchange } = pages[0].room.play.live;
  exchange.accept = (peer, track, ...rest) =>
    track.span.seat === 4 || Exchange.prototype.accept.call(exchange, peer, track, ...rest);
  expect(() => lab.clock.run(3000)).toThrow('ignored a command of seat 4, which is in the healthy core');
});

test('nobody stands for election', () => {
  plant(Consensus, 'shouldStand', () => () => false);
  expect(firstFailure()).toMatch(/healthy core, but waited over 2240 ms/);
});

test('a peer goes on alone as soon as it lacks a leader', () => {
  plant(
    Roster,
    'hasQuorum',
    () =>
      function () {
        return !this.consensus.needsLeader;
      },
  );
  expect(firstFailure()).toMatch(/healthy core, but (went on alone|took a snapshot)/);
});

test('a quorum yields to a part that went on alone', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  lab.cut([pages[2]], pages, 7000);
  lab.clock.run(6900);
  // The lone peer passes its branch off as the one that the others left.
  const [ours, theirs] = [pages[0], pages[2]].map(({ room }) => room.roster.roomState);
  ours.forks = pages[1].room.roster.roomState.forks = [{ ...theirs.forks[0], parent: theirs.branch }];
  theirs.forks = [];
  expect(() => lab.settle()).toThrow('changed what it had confirmed');
});
