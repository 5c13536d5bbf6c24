import { spread, table } from '../markdown.ts';
import { definePart, inTurn, measureRows } from '../part.ts';
import { relayRooms, type Scene } from '../server/relayed-rooms.ts';

const SCENES: Record<string, Scene> = {
  '2, relayed': { rooms: 30, players: 2, blocked: 2 },
  '4, all relayed': { rooms: 15, players: 4, blocked: 4 },
  '8, one with no WebRTC': { rooms: 8, players: 8, blocked: 1 },
  '8, all relayed': { rooms: 12, players: 8, blocked: 8 },
  '4, beside 16 flooders': { rooms: 1, players: 4, blocked: 4, flooders: 16 },
};

export default definePart({
  title: 'The relay',
  measure: ({ checkouts, pick, quick }) =>
    measureRows(inTurn(checkouts, pick(SCENES)), ([checkout, scene]) =>
      quick ? relayRooms(checkout, { ...scene, rooms: 1 }, 2000) : relayRooms(checkout, scene, 7000),
    ),
  problem(figures) {
    const rows = Object.keys(figures).filter((row) => Math.abs(figures[row].arrivedShare - 1) > 0.02);
    return (
      rows.length > 0 &&
      `The server did not carry a match's traffic: ${rows.join('; ')}. On a busy machine, the scripted players fall behind.`
    );
  },
  describe: (figures) => [
    `Scripted players send a running match's traffic over loopback. The rooms on one core are scaled from the server's processor
    time; HTTPS in a proxy costs more. A flooder sends the costliest messages that the limits let through.`,
    table('players in a room', figures, {
      'rooms on one core': ({ rooms, coreShare }) => (rooms > 1 ? Math.floor(rooms / coreShare) : ''),
      'kB/s out for each, without headers': (row) => row.bytesPerSecondPerRoom / 1000,
      'delay, ms': (row) => spread(row.delayMillis),
      'server, MB': (row) => row.megabytes,
    }),
  ],
});
