import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { createMemoryNetwork } from '../../src/api/net.ts';
import { fleet } from '../net/any-game.ts';

test('a lobby can be tested with no checkers: a game that loads late, a cut and a crash', async () => {
  const network = createMemoryNetwork();
  const game = fleet({ extra: ({ setup, random }) => ({ setup, luck: random() }) });
  const options = { loadGame: async () => game };
  const host = network.createRoom(options);
  await network.runUntil(() => host.phase === 'lobby');
  const guest = network.joinRoom({ ...options, name: 'Ada' });
  await network.runUntil(() => host.members[1]?.name === 'Ada');

  const starts = [];
  for (const level of [1, 2]) {
    host.start({ level });
    await network.runUntil(() => guest.match?.setup.level === level && guest.match.confirmedTick > 0);
    const [ours, theirs] = [host, guest].map(({ match }) => [
      match.confirmed.state.setup,
      match.confirmed.state.luck,
    ]);
    expect([ours[0], theirs]).toEqual([{ level }, ours]);
    starts.push(ours[1]);
  }
  expect(starts[0]).not.toBe(starts[1]);

  network.cut(guest, 8000);
  await network.runUntil(() => !host.members[1].present);
  await network.runUntil(() => [host, guest].every(({ members }) => members.every(({ present }) => present)));
  network.crash(host);
  await network.runUntil(() => guest.members.some(({ present }) => !present) && guest.isCoordinator);
  await expect(network.runUntil(() => guest.phase === 'closed', 100)).rejects.toThrow(
    'still not so after 100 ms',
  );
});

test('a room that has left or crashed is not kept', async () => {
  const network = createMemoryNetwork();
  const options = { loadGame: () => fleet() };
  const host = network.createRoom(options);
  await network.runUntil(() => host.phase === 'lobby');
  host.start();
  const visit = async (end) => {
    const guest = network.joinRoom(options);
    await network.runUntil(() => guest.match);
    end(guest);
    return new WeakRef(guest);
  };
  const gone = [await visit((guest) => guest.leave()), await visit(network.crash)];
  network.run(15_000);
  await setTimeout();
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  expect(gone.map((guest) => guest.deref() !== undefined)).toEqual([false, false]);
  expect(host.phase).toBe('match');
});
