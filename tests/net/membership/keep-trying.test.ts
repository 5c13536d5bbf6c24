import { expect, test } from 'vitest';
import { tinyGame } from '../../../src/lab/tiny-game.ts';
import { createRoom } from '../../../src/net/room.ts';
import { tinyLab } from '../support.ts';

/** Room options that keep trying for the first `times` failures, and a list of those. */
function patience(times = Infinity) {
  const failures = [];
  return { failures, options: { keepTrying: (failure) => failures.push(failure) <= times } };
}

function openLobby() {
  const lab = tinyLab();
  const host = lab.open();
  lab.clock.run(1000);
  return { lab, host };
}

test('a newcomer waits two minutes for its room, in few tries, and is in soon after it opens', () => {
  const { lab, host } = openLobby();
  host.room.leave();
  const { failures, options } = patience();
  const guest = lab.open(options);
  lab.clock.run(120_000);
  expect([guest.room.phase, new Set(failures)]).toEqual(['connecting', new Set(['not-found'])]);
  expect(failures.length).toBeLessThan(30);

  const reopened = createRoom(lab.network.createTransport(9), {
    version: 'lab',
    name: 'host',
    now: () => lab.clock.nowMs,
    random: () => 0.5,
    loadGame: () => tinyGame,
    readCommand() {},
  });
  for (let step = 0; step < 400; step++) {
    lab.clock.run(20);
    reopened.update();
  }
  expect(guest.room.phase).toBe('lobby');
});

test('a newcomer that is not answered says so, and outlasts the usual 30 s', () => {
  const { lab, host } = openLobby();
  const { failures, options } = patience();
  const guest = lab.open(options);
  const [path] = lab.paths([guest], [host]);
  path.extraLossPercent = 100;
  lab.clock.run(45_000);
  expect([guest.room.phase, new Set(failures)]).toEqual(['connecting', new Set(['no-answer'])]);
  path.extraLossPercent = 0;
  lab.clock.run(15_000);
  expect(guest.room.phase).toBe('lobby');
});

test('a room is created once signalling is back', () => {
  const lab = tinyLab();
  lab.network.signallingOutages++;
  const { failures, options } = patience();
  const { room } = lab.open(options);
  lab.clock.run(40_000);
  expect([room.phase, failures[0]]).toEqual(['connecting', 'signalling-unreachable']);
  lab.network.signallingOutages--;
  lab.clock.run(2000);
  expect(room.phase).toBe('lobby');
});

test('when patience runs out, the room closes with the last failure', () => {
  const { lab, host } = openLobby();
  host.room.leave();
  const { failures, options } = patience(3);
  const guest = lab.open(options);
  lab.clock.run(20_000);
  expect([guest.room.closeReason, failures.length]).toEqual(['not-found', 4]);
});
