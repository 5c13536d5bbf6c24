// For the relay's part: sockets from one address that send the costliest messages, and come back when closed.
import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_FRAMES } from '../../src/net/peerjs/relay-stream.ts';
import { pack } from '../../src/net/wire/message-pack.ts';
import { joinRelay } from '../../tests/support/relay-client.ts';

const [url, sockets] = process.argv.slice(2);
/** Each is sent at just under the rate that a socket is allowed. */
const FLOODS = [
  { message: pack([0, [], Array(500_000).fill({})]), everyMs: 520 },
  { message: pack([0, Array(MAX_FRAMES).fill([0, 0, new Uint8Array(200)])]), everyMs: 66 },
];

async function flood(index: number): Promise<void> {
  const { message, everyMs } = FLOODS[index % FLOODS.length];
  for (;;) {
    const { socket } = await joinRelay(url, `FLOOD${index % 4}`);
    for (; socket.readyState === socket.OPEN; await sleep(everyMs)) socket.send(message);
  }
}

// It ends when the server has gone.
await Promise.all(Array.from({ length: Number(sockets) }, (_, index) => flood(index))).catch(() =>
  process.exit(),
);
