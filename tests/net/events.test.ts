import { expect, test } from 'vitest';
import { runningMatch, runUntilPlaying, tinyLab } from './support.ts';

function logEvents(room, names) {
  const log = [];
  for (const name of names) room.on(name, () => log.at(-1) === name || log.push(name));
  return log;
}

test('a listener sees the room as it is after the whole transition', () => {
  const { lab, pages } = runningMatch(2);
  const { room } = pages[0];
  const seen = [];
  room.on('matchEnd', () => seen.push([room.phase, room.closeReason, room.match]));
  room.on('matchEnd', () => room.setLocked(true));
  room.start('another');
  expect([seen, room.locked]).toEqual([[['loading', null, null]], true]);
  lab.settle();
});

test('every listener hears events in the order that they happened, even if one of them changes the room', () => {
  const { pages } = runningMatch(2);
  const { room } = pages[0];
  room.on('matchEnd', () => room.leave());
  const log = logEvents(room, ['matchEnd', 'change', 'closed']);
  room.returnToLobby();
  expect(log).toEqual(['matchEnd', 'change', 'closed', 'change']);
});

test.each(['predicted', 'confirmed'])(
  'a change asked for in a %s listener waits until the ticks have run',
  (name) => {
    const { lab, pages } = runningMatch(2);
    const { room } = pages[0];
    const phases = new Set();
    room.on(name, () => {
      room.returnToLobby();
      phases.add(room.phase);
    });
    lab.clock.run(500);
    expect([[...phases], room.phase]).toEqual([['match'], 'lobby']);
  },
);

test('a latecomer hears of the match and its snapshot before any tick', () => {
  const { lab } = runningMatch(2);
  const late = lab.open();
  const log = logEvents(late.room, ['joined', 'matchStart', 'snapshot', 'predicted']);
  runUntilPlaying(lab, late);
  expect(log).toEqual(['joined', 'matchStart', 'snapshot', 'predicted']);
});

test('a seating policy is offered the free seats, and may make a newcomer a spectator', () => {
  const lab = tinyLab();
  const offers = [];
  const pickSeat = (free, taken) => {
    offers.push([free, taken]);
    return taken.length < 2 ? free.at(-1) : null;
  };
  const { room } = lab.open({ pickSeat });
  lab.clock.run(500);
  room.configure(null, 3);
  for (const _ of [1, 2]) {
    lab.open();
    lab.clock.run(2000);
  }
  expect(room.members.map(({ seat }) => seat)).toEqual([0, 2, null]);
  expect(offers).toEqual([
    [[1, 2], [0]],
    [[1], [0, 2]],
  ]);
});
