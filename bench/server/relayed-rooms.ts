// The traffic of running matches, from scripted players who speak the page's own relay format.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import WebSocket from 'ws';
import { writeStatus } from '../../src/net/peerjs/link-status.ts';
import { LOSSY, PULSE_MS, STATUS } from '../../src/net/peerjs/path.ts';
import { addressOf, type RelayStream } from '../../src/net/peerjs/relay-stream.ts';
import type { Checkout } from '../checkout.ts';
import { spreadOf, sumOf } from '../timing.ts';
import { addressOfRoom, startMeasuredServer } from './measured-server.ts';

const TICK_MS = 1000 / 60;
/** A match's average packet, at either send rate. */
const PACKET_BYTES = 44;
const WARM_UP_MS = 2000;
const STATUS_TEXT = writeStatus({
  received: 9,
  sent: 9,
  round: 2,
  gapRound: 0,
  hearsDirect: false,
  isLast: false,
});

export interface Scene {
  rooms: number;
  players: number;
  /** How many of each room's players have no WebRTC. */
  blocked: number;
  flooders?: number;
}

const seen = { bytes: 0, delaysMs: [] as number[] };

/** The checkout's own relay format, and the time between its rounds of packets. */
async function clientOf({ folder }: Checkout, { players }: Scene) {
  const url = (file: string) => pathToFileURL(join(folder, 'src/net', file));
  const rates = url('link/send-rate.ts');
  const roundMs = existsSync(rates) ? (await import(rates.href)).sendRateFor(players - 1).roundMs : 0;
  return {
    Stream: (await import(url('peerjs/relay-stream.ts').href)).RelayStream as typeof RelayStream,
    intervalMs: TICK_MS * Math.max(1, Math.floor(roundMs / TICK_MS)),
  };
}

type Client = Awaited<ReturnType<typeof clientOf>> & { url: string };

async function connect(
  { url, Stream, intervalMs }: Client,
  { players, blocked }: Scene,
  room: number,
  seat: number,
) {
  const socket = new WebSocket(`${url}signal/relay?id=coldsnap-R${room}-p${seat}`, addressOfRoom(room));
  const stream = new Stream();
  const addresses = Array.from({ length: players }, (_, other) => other)
    .filter((other) => other !== seat && Math.min(other, seat) < blocked)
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
  let dueMs = performance.now() + Math.random() * intervalMs;
  let pulseAtMs = dueMs;
  const tick = () => {
    if (socket.readyState !== socket.OPEN) return;
    const nowMs = performance.now();
    const packet = Buffer.alloc(PACKET_BYTES);
    packet.writeDoubleBE(nowMs);
    for (const address of addresses) stream.add([address, LOSSY, packet], nowMs);
    socket.send(stream.write(nowMs));
    if (nowMs >= pulseAtMs) {
      pulseAtMs += PULSE_MS;
      for (const address of addresses) stream.add([address, STATUS, STATUS_TEXT], nowMs);
      socket.send(stream.write(nowMs));
    }
    dueMs += intervalMs;
    setTimeout(tick, dueMs - nowMs);
  };
  setTimeout(tick, dueMs - performance.now());
  return addresses.length;
}

/** What the scene costs a `coldsnap serve` on loopback. */
export async function relayRooms(checkout: Checkout, scene: Scene, durationMs: number) {
  const { rooms, players, flooders } = scene;
  const { url, usage, stop } = await startMeasuredServer(checkout);
  const client = { ...(await clientOf(checkout, scene)), url };
  const ends = await Promise.all(
    Array.from({ length: rooms * players }, (_, at) =>
      connect(client, scene, Math.floor(at / players), at % players),
    ),
  );
  if (flooders) fork(new URL('flood-relay.ts', import.meta.url), [url, String(flooders)]);
  await sleep(WARM_UP_MS);
  const before = await usage();
  Object.assign(seen, { bytes: 0, delaysMs: [] });
  await sleep(durationMs);
  const after = await usage();
  stop();

  const elapsedMs = after.atMs - before.atMs;
  return {
    rooms,
    arrivedShare: seen.delaysMs.length / ((sumOf(ends) * elapsedMs) / client.intervalMs),
    delayMillis: spreadOf(seen.delaysMs),
    coreShare: (after.cpuMs - before.cpuMs) / elapsedMs,
    megabytes: after.megabytes,
    bytesPerSecondPerRoom: (1000 * seen.bytes) / elapsedMs / rooms,
  };
}
