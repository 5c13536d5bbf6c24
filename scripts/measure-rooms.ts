// Opens many rooms on one `coldsnap serve`, on loopback, and reports what they cost it.
// Usage: npm run measure:rooms -- [ROOMS] [PLAYERS]
import { setTimeout as sleep } from 'node:timers/promises';
import { HEARTBEAT_MS } from '../src/net/peerjs/registration.ts';
import { offerTo, register } from '../tests/support/signalling-client.ts';
import { addressOfRoom, startMeasuredServer } from './measured-server.ts';

const [ROOMS = 2000, PLAYERS = 4] = process.argv.slice(2).map(Number);
const ROOMS_AT_ONCE = 20;
const IDLE_SECONDS = 20;
const SDP = 'v'.repeat(500);

const { url, usage } = await startMeasuredServer();

async function enter(room: number, suffix: string) {
  const client = await register(url, `coldsnap-R${room}${suffix}`, addressOfRoom(room));
  if (client.reply.type !== 'OPEN') throw new Error(`Refused: ${JSON.stringify(client.reply)}`);
  const heartbeats = setInterval(() => client.send({ type: 'HEARTBEAT' }), HEARTBEAT_MS);
  client.closed.then(() => clearInterval(heartbeats));
  return client;
}

/** Registers a player, and passes an offer to the holder of the code and a reply back. */
async function join(room: number, holder: Awaited<ReturnType<typeof enter>>, name: string) {
  const player = await enter(room, `-${name}`);
  player.send(offerTo(`coldsnap-R${room}`, SDP));
  holder.send(offerTo((await holder.next()).src, SDP));
  await player.next();
  return player;
}

const holders: Awaited<ReturnType<typeof enter>>[] = [];

async function openRoom(room: number) {
  holders[room] = await enter(room, '');
  for (let player = 0; player < PLAYERS; player++) await join(room, holders[room], `p${player}`);
}

const empty = await usage();
for (let first = 0; first < ROOMS; first += ROOMS_AT_ONCE) {
  await Promise.all(
    Array.from({ length: Math.min(ROOMS_AT_ONCE, ROOMS - first) }, (_, i) => openRoom(first + i)),
  );
}
const full = await usage();
await sleep(IDLE_SECONDS * 1000);
const idle = await usage();
const { connections } = await (await fetch(`${url}health`)).json();

const joinsMs: number[] = [];
for (let room = 0; room < ROOMS; room += 4) {
  const startMs = performance.now();
  const player = await join(room, holders[room], 'late');
  joinsMs.push(performance.now() - startMs);
  player.socket.terminate();
}
joinsMs.sort((a, b) => a - b);
const percentile = (share: number) => joinsMs[Math.floor(share * joinsMs.length)].toFixed(1);

console.log(`${ROOMS} rooms of ${PLAYERS}: ${connections} of ${ROOMS * (PLAYERS + 1)} connections still open
memory        ${idle.megabytes.toFixed(0)} MB (${empty.megabytes.toFixed(0)} MB when empty)
opening all   ${((full.cpuMs - empty.cpuMs) / 1000).toFixed(1)} s of CPU
keeping open  ${((100 * (idle.cpuMs - full.cpuMs)) / (idle.atMs - full.atMs)).toFixed(1)}% of one core
one more join ${percentile(0.5)} ms median, ${percentile(0.99)} ms p99`);
process.exit();
