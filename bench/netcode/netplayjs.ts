import { createRequire } from 'node:module';
import { type Contender, createTinyGame, SEATS, Track, WINDOW_TICKS } from './track.ts';

// The package's entry point needs a page, so its netcode is taken from its source.
const require = createRequire(import.meta.url);
export const { RollbackNetcode } = require('netplayjs/src/netcode/rollback.ts');
export const { NetplayPlayer } = require('netplayjs/src/types.ts');
const { encode, decode } = require('msgpack-lite');

export class NetplayInput {
  readonly words: number[];

  constructor(words: number[]) {
    this.words = words;
  }

  predictNext(): NetplayInput {
    return this;
  }
}

type Message =
  { type: 'input'; frame: number; input: number[] } | { type: 'state'; frame: number; state: number[] };

function createPeer(
  track: Track,
  seat: number,
  deliver: (message: Message) => void,
  onRollback: (depth: number) => void,
) {
  const { simulation, step } = createTinyGame();
  const players = SEATS.map((id) => new NetplayPlayer(id, id === seat, id === 0));
  const readCommand = track.createPlayer();
  let steps = 0;
  const state = {
    tick: (inputs: Map<unknown, NetplayInput>) => {
      steps++;
      step((id) => (inputs.get(players[id]) as NetplayInput).words);
    },
    serialize: () => Array.from(simulation.state),
    deserialize: (saved: number[]) => simulation.state.set(saved),
  };
  // The same messages as its own wrapper sends, on the ordered channel that it needs.
  const send = (message: Message): void => {
    const bytes = encode(message);
    track.channels[seat].sendReliable(bytes.length, () => deliver(decode(bytes)));
  };
  const netcode = new RollbackNetcode(
    seat === 0,
    state,
    players,
    new Map(players.map((player) => [player, new NetplayInput([])])),
    WINDOW_TICKS,
    null,
    0,
    () => new NetplayInput(Array.from(readCommand())),
    (frame: number, input: NetplayInput) => send({ type: 'input', frame, input: input.words }),
    (frame: number, saved: number[]) => send({ type: 'state', frame, state: saved }),
  );
  // What its `start` does, on the virtual clock.
  track.everyTick(() => {
    for (let ticks = netcode.largestFutureSize() > 0 ? 2 : 1; ticks > 0; ticks--) netcode.tick();
  });
  const receive = (message: Message): void => {
    steps = 0;
    if (message.type === 'input')
      netcode.onRemoteInput(message.frame, players[1 - seat], new NetplayInput(message.input));
    else netcode.onStateSync(message.frame, message.state);
    if (steps > 0) onRollback(steps);
  };
  return { netcode, receive };
}

export const netplayjs: Contender = async (seed, onRollback) => {
  const track = new Track(seed);
  const peers = SEATS.map((seat) =>
    createPeer(track, seat, (message) => peers[1 - seat].receive(message), onRollback),
  );
  return { ...track, ticks: () => peers.map(({ netcode }) => netcode.currentFrame()) };
};
