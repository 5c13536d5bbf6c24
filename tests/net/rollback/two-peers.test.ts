// Rollback with nothing else: two peers, and a "network" that is an array.

import { expect, test } from 'vitest';
import { OPEN } from '../../../src/net/rollback/seat-spans.ts';
import { RollbackSession } from '../../../src/net/rollback/session.ts';

const LATENCY_TICKS = 3;

// Two walkers on a line. The state is their positions, and a command is a speed.
const game = {
  seats: 2,
  commandFields: [{ name: 'speed', kind: 'axis', bits: 8 }],
  create: () => ({
    state: new Int32Array(2),
    step(commands) {
      for (const seat of [0, 1]) this.state[seat] += commands[seat];
    },
    checksum() {
      return this.state[0] * 31 + this.state[1];
    },
    describe: (word) => `position[${word}]`,
  }),
};

// Ana walks steadily. Ben stands still until tick 10, which Ana cannot foresee.
const speedOf = (seat, tick) => (seat === 0 ? 1 : tick < 10 ? 0 : 5);

function createPeer(seat) {
  const session = new RollbackSession(game, { predicted() {}, confirmed() {} });
  const spans = [0, 1].map((id) => ({ id, seat: id, from: 0, end: OPEN, until: OPEN, fills: [] }));
  session.log.setSpans(spans, 0);
  const hear = (from, command) => session.log.append(session.log.find(from).queue, command);
  return { seat, session, hear, inbox: [], rollbacks: [] };
}

test('a wrong guess is rolled back, and both peers confirm the same history', () => {
  const [ana, ben] = [createPeer(0), createPeer(1)];
  const benAsAnaSawHim = [];

  for (let tick = 0; tick < 20; tick++) {
    for (const { seat, session, hear, inbox, rollbacks } of [ana, ben]) {
      while (inbox[0]?.arrivesAt <= tick) hear(1 - seat, inbox.shift().command); // 1. Receive.
      const depth = session.rollBack(); // 2. Redo the ticks that ran on a wrong guess.
      if (depth > 0) rollbacks.push({ tick, depth });
      const command = Int32Array.of(speedOf(seat, tick)); // 3. Read our own command, and send it.
      hear(seat, command);
      [ben, ana][seat].inbox.push({ command, arrivesAt: tick + LATENCY_TICKS });
      session.advance(); // 4. Run the next tick, on a guess at the other's command.
      session.confirm(OPEN); // 5. Confirm the ticks for which both commands are known.
    }
    benAsAnaSawHim.push(ana.session.predicted.state[1]);
  }

  // For three ticks Ana drew Ben standing. Then she learnt better, and he jumped to where he really was.
  expect(benAsAnaSawHim.slice(9, 15)).toEqual([0, 0, 0, 0, 20, 25]);
  expect(ana.rollbacks).toEqual([{ tick: 13, depth: 3 }]);
  expect([ana.session.confirmedTick, ...ana.session.confirmed.state]).toEqual([17, 17, 35]);
  expect(ben.session.checksumAt(17)).toBe(ana.session.checksumAt(17));
});
