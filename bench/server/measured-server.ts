import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { forwardedFor } from '../../tests/support/signalling-client.ts';
import type { Checkout } from '../checkout.ts';

const REPORT_USAGE = `data:text/javascript,process.on('message', () => process.send({ ...process.cpuUsage(), rss: process.memoryUsage.rss() }))`;
const SERVE = ['serve', '--host', '127.0.0.1', '--port', '0', '--trust-proxy', '--json'];

/** Each room comes from an address of its own, as it would in public. */
export const addressOfRoom = (room: number) => forwardedFor(`10.0.${room >> 8}.${room & 255}`);

/** Runs the built `coldsnap serve` on loopback, until this process ends. `usage` is its CPU time and memory. */
export async function startMeasuredServer(checkout: Checkout, ...flags: string[]) {
  const server = fork(checkout.command, [...SERVE, ...flags], {
    execArgv: ['--import', REPORT_USAGE],
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const stop = () => {
    process.off('exit', stop);
    server.kill();
  };
  process.on('exit', stop);

  async function usage() {
    server.send('usage');
    const [{ user, system, rss }] = await once(server, 'message');
    return { cpuMs: (user + system) / 1000, megabytes: rss / 2 ** 20, atMs: performance.now() };
  }

  const [announcement] = await once(server.stdout as Readable, 'data');
  return { url: JSON.parse(announcement).url as string, usage, stop };
}
