import { stress, syncTest } from 'coldsnap/net';
import { expect, test } from 'vitest';
import { sumo } from './sumo.ts';

test('sumo keeps nothing outside its state', () => {
  expect(syncTest(sumo, { ticks: 300, players: 4 }).mismatch).toBeNull();
});

test('a bout outlives crashes, partitions and pauses', () => {
  let falls = 0;
  const report = stress({
    game: sumo,
    faults: 'chaos',
    peers: 3,
    seconds: 10,
    runs: 2,
    onRoom(room) {
      room.on('confirmed', (bout) => {
        falls = Math.max(falls, bout.wrestlers()[0].falls);
      });
    },
  });
  expect(report.failures).toEqual([]);
  expect(falls).toBeGreaterThan(0);
});
