// Holds a test host's network namespace open, and hands out sockets made inside it. When the test's process
// is gone, however it ended, this removes the host's folder and exits, and the namespace goes with it.
import { rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';

const [folder] = process.argv.slice(2);

process.on('message', ({ id, connectTo, listenOn }) => {
  const fail = (error) => process.connected && process.send({ id, error: error.message });
  if (connectTo) {
    const socket = connect(connectTo, '127.0.0.1', () => process.send({ id }, socket)).on('error', fail);
  } else {
    const server = createServer().on('error', fail);
    server.listen(0, listenOn, () => process.send({ id }, server, () => server.close()));
  }
});

process.on('disconnect', () => {
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  process.exit();
});

process.send({ id: 0 });
