import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { startTestServer } from './fixture.ts';

test('a request that trickles in is closed after the 15 s that the manual gives', async () => {
  const server = await startTestServer();
  onTestFinished(server.close);
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1').on('error', () => {});
  socket.write('GET / HTTP/1.1\r\n');
  let seconds = 0;
  const trickle = setInterval(() => socket.write(`X-${++seconds}: 1\r\n`), 1000);
  onTestFinished(() => clearInterval(trickle));
  expect(String((await once(socket, 'data'))[0])).toContain('408');
  expect(seconds).toBeLessThanOrEqual(16);
});
