// Holds a test host's network namespace open, and hands out sockets made inside it. When the test's process
// is gone, however it ended, this removes the host's folder and exits, and the namespace goes with it.
import { readdirSync, readlinkSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const [folder, isolated] = process.argv.slice(2);
const MAX_LINGER_MS = 10_000;

function namespaceOf(pid) {
  try {
    return readlinkSync(`/proc/${pid}/ns/net`);
  } catch {
    return undefined;
  }
}

/** A killed browser's helpers outlive it for a moment, and would write their profile anew. */
async function othersHaveLeft() {
  const isOther = (pid) =>
    Number(pid) && Number(pid) !== process.pid && namespaceOf(pid) === namespaceOf('self');
  while (readdirSync('/proc').some(isOther)) await sleep(100);
}

// An answer may find the test gone.
process.on('error', () => {});

process.on('message', ({ id, connectTo, listenOn }) => {
  const fail = (error) => process.send({ id, error: error.message });
  if (connectTo) {
    const socket = connect(connectTo, '127.0.0.1', () => process.send({ id }, socket)).on('error', fail);
  } else {
    const server = createServer().on('error', fail);
    server.listen(0, listenOn, () => process.send({ id }, server, () => server.close()));
  }
});

process.on('disconnect', async () => {
  if (isolated === 'true') await Promise.race([othersHaveLeft(), sleep(MAX_LINGER_MS)]);
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  process.exit();
});

process.send({ id: 0 });
