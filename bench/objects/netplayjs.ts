// Apart from the other peers, since it loads only in Node.

import { createRequire } from 'node:module';
import { NetplayInput, NetplayPlayer, RollbackNetcode } from '../netcode/netplayjs.ts';
import { WINDOW_TICKS } from '../netcode/track.ts';
import { createField, stepField, windOf } from './game.ts';
import type { Peer } from './peers.ts';

const { serialize, deserialize } = createRequire(import.meta.url)(
  'netplayjs/src/serialization/autoserialize.ts',
);

export function netplayjs(): Peer {
  const field = createField();
  const players = [0, 1].map((id) => new NetplayPlayer(id, id === 0, id === 0));
  const state = {
    tick: (inputs: Map<unknown, NetplayInput>) =>
      stepField(field, inputs.get(players[0])?.words[0] ?? 0, inputs.get(players[1])?.words[0] ?? 0),
    // What its games inherit.
    serialize: () => serialize(field),
    deserialize: (saved: unknown) => deserialize(saved, field),
  };
  const read = () => new NetplayInput([windOf(0, netcode.currentFrame())]);
  const idle = new Map(players.map((player) => [player, new NetplayInput([0])]));
  const send = () => {};
  const netcode = new RollbackNetcode(true, state, players, idle, WINDOW_TICKS, null, 0, read, send, send);
  return {
    hear: (tick) => netcode.onRemoteInput(tick + 1, players[1], new NetplayInput([windOf(1, tick)])),
    run: () => netcode.tick(),
    field: () => field,
  };
}
