import { createSession, type Game, type TransportAdapter } from 'rollback-netcode';
import { LossyGate } from '../../src/net/lossy-gate.ts';
import { type Contender, createTinyGame, SEATS, Track, WINDOW_TICKS } from './track.ts';

const LOBBY_MS = 5000;
const CONFIG = {
  inputRedundancy: 8,
  maxSpeculationTicks: WINDOW_TICKS,
  snapshotHistorySize: 2 * WINDOW_TICKS,
};

/** The command in its 7 bytes: the library carries inputs as they are given. */
function pack([forward, right, buttons, yaw, pitch]: Int32Array): Uint8Array {
  return Uint8Array.of(forward, right, buttons, yaw, yaw >> 8, pitch, pitch >> 8);
}

function unpack(bytes: Uint8Array = new Uint8Array(7)): number[] {
  return [
    (bytes[0] << 24) >> 24,
    (bytes[1] << 24) >> 24,
    bytes[2],
    bytes[3] | (bytes[4] << 8),
    bytes[5] | (bytes[6] << 8),
  ];
}

function createGame(): Game {
  const { simulation, step } = createTinyGame();
  const bytes = new Uint8Array(simulation.state.buffer);
  return {
    serialize: () => bytes.slice(),
    deserialize: (saved) => bytes.set(saved),
    step: (inputs) => step((seat) => unpack(inputs.get(String(seat) as never))),
    hash: () => simulation.checksum() >>> 0,
  };
}

function createTransports(track: Track): TransportAdapter[] {
  const transports = SEATS.map((seat): TransportAdapter => {
    const channels = track.channels[seat];
    // The library leaves the transport to its user, so it gets the same as Coldsnap's.
    const gate = new LossyGate();
    const broadcast = (message: Uint8Array, reliable: boolean): void => {
      const deliver = () => transports[1 - seat].onMessage?.(String(seat), message);
      if (reliable) channels.sendReliable(message.length, deliver);
      else if (gate.admits(channels.lossyBufferedBytes, track.clock.nowMs))
        channels.sendLossy(message.length, deliver);
    };
    return {
      localPeerId: String(seat),
      connectedPeers: new Set([String(1 - seat)]),
      connect: async () => {
        for (const end of SEATS) transports[end].onConnect?.(String(1 - end));
      },
      disconnect: () => {},
      disconnectAll: () => {},
      send: (_peer, message, reliable) => broadcast(message, reliable),
      broadcast,
      onMessage: null,
      onConnect: null,
      onDisconnect: null,
    };
  });
  return transports;
}

export const rollbackNetcode: Contender = async (seed, onRollback) => {
  const track = new Track(seed);
  const sessions = createTransports(track).map((transport) =>
    createSession({ game: createGame(), transport, config: CONFIG }),
  );
  await sessions[1].joinRoom(await sessions[0].createRoom(), '0');
  track.clock.run(LOBBY_MS);
  sessions[0].start();
  // The library has no clock sync, so the two are started together, which is its best case.
  track.clock.run(LOBBY_MS);
  for (const session of sessions) {
    const player = track.createPlayer();
    track.everyTick(() => {
      const { rollbackTicks } = session.tick(pack(player()));
      if (rollbackTicks) onRollback(rollbackTicks);
    });
  }
  return { ...track, ticks: () => sessions.map((session) => session.currentTick) };
};
