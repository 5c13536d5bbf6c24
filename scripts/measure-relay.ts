// Sends the traffic of running matches through the relay of one `coldsnap serve`, on loopback, and reports what
// it costs the server. The players are scripted, and speak the page's own relay format.
// Usage: npm run measure:relay -- [ROOMS] [PLAYERS] [how many of each room's players need the relay] [FLOODERS]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { writeStatus } from '../src/net/peerjs/link-status.ts';
import { LOSSY, PULSE_MS, STATUS } from '../src/net/peerjs/path.ts';
import { addressOf, RelayStream } from '../src/net/peerjs/relay-stream.ts';
import { addressOfRoom, startMeasuredServer } from './measured-server.ts';

const [ROOMS = 20, PLAYERS = 4, BLOCKED = PLAYERS, FLOODERS = 0] = process.argv.slice(2).map(Number);
const TICK_MS = 1000 / 60;
const TICKS_PER_PULSE = Math.round(PULSE_MS / TICK_MS);
/** A match's average packet. */
const PACKET_BYTES = 44;
const WARM_UP_MS = 3000;
const MEASURE_MS = 10_000;
const STATUS_TEXT = writeStatus({
  received: 9,
  sent: 9,
  round: 2,
  gapRound: 0,
  hearsDirect: false,
  isLast: false,
});

const { url, usage } = await startMeasuredServer();
let seen = { sent: 0, bytes: 0, delaysMs: [] as number[] };

async function connect(room: number, seat: number) {
  const socket = new WebSocket(`${url}signal/relay?id=coldsnap-R${room}-p${seat}`, addressOfRoom(room));
  const stream = new RelayStream();
  const addresses = Array.from({ length: PLAYERS }, (_, other) => other)
    .filter((other) => other !== seat && Math.min(other, seat) < BLOCKED)
    .map((other) => addressOf(2 ** 47 + 2 ** seat + 2 ** other, seat < other));
  socket.on('message', (message: Buffer) => {
    const nowMs = performance.now();
    seen.bytes += message.length;
    for (const [, tag, payload] of stream.read(message, nowMs)) {
      if (tag === LOSSY) seen.delaysMs.push(nowMs - (payload as Buffer).readDoubleBE());
    }
  });
  await once(socket, 'open');
  // No two players' ticks are in step.
  let dueMs = performance.now() + Math.random() * TICK_MS;
  let ticks = 0;
  const tick = () => {
    const nowMs = performance.now();
    const packet = Buffer.alloc(PACKET_BYTES);
    packet.writeDoubleBE(nowMs);
    for (const address of addresses) stream.add([address, LOSSY, packet], nowMs);
    socket.send(stream.write(nowMs));
    seen.sent += addresses.length;
    if (++ticks % TICKS_PER_PULSE === 0) {
      for (const address of addresses) stream.add([address, STATUS, STATUS_TEXT], nowMs);
      socket.send(stream.write(nowMs));
    }
    dueMs += TICK_MS;
    setTimeout(tick, dueMs - nowMs);
  };
  setTimeout(tick, dueMs - performance.now());
  return addresses.length;
}

const ends = await Promise.all(
  Array.from({ length: ROOMS * PLAYERS }, (_, at) => connect(Math.floor(at / PLAYERS), at % PLAYERS)),
);
if (FLOODERS > 0) fork(new URL('flood-relay.ts', import.meta.url), [url, String(FLOODERS)]);
await sleep(WARM_UP_MS);
const before = await usage();
seen = { sent: 0, bytes: 0, delaysMs: [] };
await sleep(MEASURE_MS);
const after = await usage();

const seconds = (after.atMs - before.atMs) / 1000;
const coreShare = (after.cpuMs - before.cpuMs) / 1000 / seconds;
const due = ends.reduce((sum, count) => sum + count) * ((1000 * seconds) / TICK_MS);
const delaysMs = Float64Array.from(seen.delaysMs).sort();
/** On an overloaded machine the scripted players fall behind, and the server is not given a room's traffic. */
const keptUp = Math.abs(delaysMs.length / due - 1) < 0.02;
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
const percentile = (share: number) => delaysMs[Math.floor(share * delaysMs.length)].toFixed(1);

console.log(`${ROOMS} rooms of ${PLAYERS}, ${BLOCKED} in each with no WebRTC
packets       ${percent(seen.sent / due)} of those due were sent, and ${percent(delaysMs.length / due)} arrived
on the way    ${percentile(0.5)} ms median, ${percentile(0.99)} ms p99
server        ${percent(coreShare)} of one core, ${after.megabytes.toFixed(0)} MB
one core      ${keptUp ? `${Math.floor(ROOMS / coreShare)} such rooms` : 'unknown: try fewer rooms'}
one room      ${(seen.bytes / seconds / ROOMS / 1000).toFixed(1)} kB/s out, before WebSocket and TCP headers`);
process.exit(keptUp ? 0 : 1);
