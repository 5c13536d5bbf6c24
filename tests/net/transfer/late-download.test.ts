import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { tinyGame } from '../../../src/lab/tiny-game.ts';
import { humansByTick, listen, runUntilPlaying, stalledTicks, tinyLab } from '../support.ts';

const map = new Uint8Array(4_000_000).map((_, at) => at % 251);

test('a latecomer downloads a 4 MB map and then plays, and nobody stalls or loses a seat', async () => {
  const lab = tinyLab();
  const players = [0, 1, 2].map(() => {
    const page = lab.open({ provideBlob: () => map });
    lab.clock.run(2000);
    return page;
  });
  players[0].room.start(null);
  lab.clock.run(2000);
  const humans = humansByTick(players[0]);
  const comings = listen(players[0], 'member');

  let share = 0;
  let received;
  const late = lab.open({
    loadGame: async () => {
      const onProgress = (bytes, total) => {
        share = bytes / total;
      };
      received = await late.room.fetchBlob('map', { onProgress });
      return tinyGame;
    },
  });
  lab.runUntil(() => (share === 1 ? null : 'the map is incomplete'), 120_000);
  expect(new Set(humans.values())).toEqual(new Set([0b111]));
  // The download's promise is resolved by the next update.
  lab.clock.run(50);
  await setImmediate();
  runUntilPlaying(lab, late);
  lab.settle();

  expect(Buffer.compare(received, map)).toBe(0);
  expect(stalledTicks(players)).toBe(0);
  expect(comings.map(([, what]) => what)).toEqual(['joined']);
  expect(new Set(humans.values())).toEqual(new Set([0b111, 0b1111]));
});
