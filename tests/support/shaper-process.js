// The shaper's UDP sockets, in a process of their own on the host. shaper.ts asks things of it over HTTP.
// Each browser socket gets a stand-in. What is sent to a stand-in goes on to its browser socket, from the
// sender's own stand-in, so that both ends see the addresses that they were told of.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const IP_AND_UDP_BYTES = 28;
const QUEUE_BYTES = 256_000;
const [address] = process.argv.slice(2);
const standIns = new Map();
const owners = new Map();
const players = new Map();
const now = () => performance.timeOrigin + performance.now();

function playerNamed(name) {
  if (!players.has(name)) players.set(name, { link: {}, cutUntil: 0, busyUntil: 0, bytes: 0, packets: 0 });
  return players.get(name);
}

function standInFor(port) {
  if (!standIns.has(port)) {
    const socket = createSocket({ type: 'udp4', recvBufferSize: 1 << 20 });
    socket.on('message', (datagram, from) => forward(datagram, from.port, port));
    standIns.set(
      port,
      once(socket.bind(0, address), 'listening').then(() => socket),
    );
  }
  return standIns.get(port);
}

/** How long a datagram waits for the sender's uplink, or Infinity if its queue is full. */
function queueMs(sender, byteCount) {
  const { uplinkKbit } = sender.link;
  if (!uplinkKbit) return 0;
  const waitMs = Math.max(0, sender.busyUntil - now()) + (8 * byteCount) / uplinkKbit;
  if ((waitMs * uplinkKbit) / 8 > QUEUE_BYTES) return Infinity;
  sender.busyUntil = now() + waitMs;
  return waitMs;
}

function travelMs({ link: { roundTripMs = 0, jitterMs = 0, lossPercent = 0 }, cutUntil }) {
  if (now() < cutUntil || 100 * Math.random() < lossPercent) return Infinity;
  return Math.max(0, roundTripMs / 2 + (2 * Math.random() - 1) * jitterMs);
}

async function forward(datagram, fromPort, toPort) {
  const [sender, receiver] = [fromPort, toPort].map((port) => playerNamed(owners.get(port)));
  const byteCount = datagram.length + IP_AND_UDP_BYTES;
  sender.bytes += byteCount;
  sender.packets++;
  const delayMs = queueMs(sender, byteCount) + travelMs(sender) + travelMs(receiver);
  if (delayMs === Infinity) return;
  const socket = await standInFor(fromPort);
  setTimeout(() => socket.send(datagram, toPort, address), Math.round(delayMs));
}

const requests = {
  standIn: async (port) => (await standInFor(port)).address().port,
  own: (name, port) => void owners.set(port, name),
  set: (name, link) => void Object.assign(playerNamed(name), { link }),
  cut: (name, durationMs) => Object.assign(playerNamed(name), { cutUntil: now() + durationMs }).cutUntil,
  sent: (name) => ({ bytes: playerNamed(name).bytes, packets: playerNamed(name).packets }),
};

const server = createServer(async (request, response) => {
  const [kind, ...details] = await json(request);
  response.end(JSON.stringify((await requests[kind](...details)) ?? null));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
console.log(`Shaping. Control port ${server.address().port}.`);
