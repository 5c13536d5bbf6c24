import { createMemoryNetwork, defineGame } from '../../src/api/net.ts';

export const REFERENCE = { roundTripMs: 150, jitterMs: 20, lossPercent: 5 };

/** It writes down every action, each seat's last input, and every change of players. */
export const diary = (options = {}) =>
  defineGame({
    commandFields: [{ name: 'x', kind: 'value', bits: 10 }],
    init: ({ players }) => ({ first: players, said: [], inputs: [], players: [], changes: [] }),
    actions: {
      say: (state, what, { seat, tick }) => state.said.push({ seat, what, tick }),
    },
    step(state, inputs, { players, tick }) {
      state.inputs = inputs.map((input) => input?.x ?? null);
      if (JSON.stringify(players) !== JSON.stringify(state.players)) state.changes.push(tick);
      state.players = players;
    },
    ...options,
  });

/** A lobby with a room for each of `peers`, which are their options. */
export async function lobbyOf(game, peers, { link = REFERENCE, seed = 1 } = {}) {
  const network = createMemoryNetwork({ link, seed });
  const rooms = [];
  const enter = async (options) => {
    const room = network[rooms.length > 0 ? 'joinRoom' : 'createRoom']({ loadGame: () => game, ...options });
    rooms.push(room);
    await network.runUntil(() => room.me);
    return room;
  };
  for (const options of peers) await enter(options);
  network.run(1000);
  return { network, rooms, enter };
}

export async function matchOf(game, peers, options) {
  const lobby = await lobbyOf(game, peers, options);
  lobby.rooms[0].start(null);
  await lobby.network.runUntil(() => lobby.rooms.every(({ match }) => match?.confirmedTick > 30));
  return lobby;
}

export const stateOf = (room) => room.match.confirmed.state;

/** What became of a promise: its value, or its error's message. */
export function outcomeOf(promise) {
  const outcome = {};
  promise.then(
    (value) => Object.assign(outcome, { value }),
    ({ message }) => Object.assign(outcome, { message }),
  );
  return outcome;
}
