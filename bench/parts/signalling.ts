import { setTimeout as sleep } from 'node:timers/promises';
import { HEARTBEAT_MS } from '../../src/net/peerjs/registration.ts';
import { offerTo, register } from '../../tests/support/signalling-client.ts';
import type { Checkout } from '../checkout.ts';
import { percent, spread, table } from '../markdown.ts';
import { definePart } from '../part.ts';
import { addressOfRoom, startMeasuredServer } from '../server/measured-server.ts';
import { spreadOf } from '../timing.ts';

const PLAYERS = 4;
const ROOMS_AT_ONCE = 20;
const SDP = 'v'.repeat(500);

async function enter(url: string, room: number, suffix: string) {
  const client = await register(url, `coldsnap-R${room}${suffix}`, addressOfRoom(room));
  if (client.reply.type !== 'OPEN') throw new Error(`Refused: ${JSON.stringify(client.reply)}`);
  const heartbeats = setInterval(() => client.send({ type: 'HEARTBEAT' }), HEARTBEAT_MS);
  client.closed.then(() => clearInterval(heartbeats));
  return client;
}

/** Registers a player, and passes an offer to the holder of the code and a reply back. */
async function join(url: string, room: number, holder: Awaited<ReturnType<typeof enter>>, name: string) {
  const player = await enter(url, room, `-${name}`);
  player.send(offerTo(`coldsnap-R${room}`, SDP));
  holder.send(offerTo((await holder.next()).src, SDP));
  await player.next();
  return player;
}

async function measure(here: Checkout, rooms: number, idleSeconds: number) {
  const { url, usage } = await startMeasuredServer(here);
  const holders: Awaited<ReturnType<typeof enter>>[] = [];
  const openRoom = async (room: number) => {
    holders[room] = await enter(url, room, '');
    for (let player = 0; player < PLAYERS; player++) await join(url, room, holders[room], `p${player}`);
  };
  const empty = await usage();
  for (let first = 0; first < rooms; first += ROOMS_AT_ONCE)
    await Promise.all(Array.from({ length: ROOMS_AT_ONCE }, (_, at) => openRoom(first + at)));
  const full = await usage();
  await sleep(idleSeconds * 1000);
  const idle = await usage();
  const { connections } = await (await fetch(`${url}health`)).json();

  const joinsMs: number[] = [];
  for (let room = 0; room < rooms; room += 4) {
    const startMs = performance.now();
    const player = await join(url, room, holders[room], 'late');
    joinsMs.push(performance.now() - startMs);
    player.socket.terminate();
  }
  return { rooms, connections, empty, full, idle, joinMillis: spreadOf(joinsMs) };
}

export default definePart({
  title: 'Signalling',
  measure: ({ here, quick }) => (quick ? measure(here, ROOMS_AT_ONCE, 1) : measure(here, 2000, 15)),
  problem: ({ rooms, connections }) =>
    connections < rooms * (PLAYERS + 1) && `Only ${connections} sockets stayed open.`,
  describe: ({ rooms, empty, full, idle, joinMillis }) => [
    `Scripted clients open ${rooms.toLocaleString('en-US')} rooms of ${PLAYERS} on one server, over loopback. Each room is ${PLAYERS + 1} sockets, with offers and
    heartbeats, so it needs that many open files (\`ulimit -n\`).`,
    table(
      '',
      {
        memory: `${Math.round(idle.megabytes)} MB, against ${Math.round(empty.megabytes)} when empty`,
        'opening them all': `${((full.cpuMs - empty.cpuMs) / 1000).toFixed(1)} s of processor time`,
        'keeping them open': `${percent((idle.cpuMs - full.cpuMs) / (idle.atMs - full.atMs))} of one core`,
        'one more player registers and exchanges an offer': `${spread(joinMillis)} ms`,
      },
      { cost: (text) => text },
    ),
  ],
});
