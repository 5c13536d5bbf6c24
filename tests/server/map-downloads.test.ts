import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  DownloadLimits,
  MAP_DOWNLOADS,
  MAX_DOWNLOADS,
  MAX_DOWNLOADS_PER_ADDRESS,
} from '../../src/server/limits.ts';
import { forwardedFor } from '../support/signalling-client.ts';
import { startTestServer } from './fixture.ts';

const BUNDLES = {
  small: { bytes: 2, chunks: () => [Buffer.from('PK')] },
  endless: {
    bytes: 2 ** 40,
    *chunks() {
      while (true) yield Buffer.alloc(2 ** 16);
    },
  },
};

async function startOffering() {
  const { url, close } = await startTestServer({
    maps: { names: Object.keys(BUNDLES), bundle: (name) => BUNDLES[name] },
  });
  onTestFinished(close);
  async function download(options) {
    const response = await fetch(`${url}maps/small.pk3`, options);
    return `${response.status} ${await response.text()}`;
  }
  return { port: new URL(url).port, download };
}

test('an address that downloads too much is told to wait, and others are served', async () => {
  const { download } = await startOffering();
  const answers = [];
  for (let count = 0; count < 2 * MAP_DOWNLOADS.burst; count++) answers.push(await download());
  expect(answers.slice(0, MAP_DOWNLOADS.burst)).toEqual(Array(MAP_DOWNLOADS.burst).fill('200 PK'));
  expect(answers).toContain('429 Too many map downloads from your network. Wait a minute.');
  expect(await download(forwardedFor('192.0.2.1'))).toBe('200 PK');
});

test('a connection that closes gives back its places, also those of requests queued on it', async () => {
  const { port, download } = await startOffering();
  const request = 'GET /maps/endless.pk3 HTTP/1.1\r\nHost: test\r\n\r\n';
  const stall = async (requests) => {
    const socket = connect(port, '127.0.0.1');
    socket.write(request.repeat(requests));
    await once(socket, 'readable');
    return socket;
  };
  const hog = await stall(MAX_DOWNLOADS_PER_ADDRESS);
  expect(await download()).toMatch(/^429/);
  hog.destroy();
  await vi.waitFor(async () => expect(await download()).toBe('200 PK'), 60_000);
  const another = await stall(1);
  expect(await download()).toBe('200 PK');
  another.destroy();
});

test('a class of 40 behind one address downloads a map together, five times running', () => {
  const limits = new DownloadLimits();
  for (let map = 0; map < 5; map++) {
    const downloads = Array.from({ length: 40 }, () => limits.admit('school', 0));
    expect(downloads.filter(({ refusal }) => refusal)).toEqual([]);
    for (const { release } of downloads) release();
  }
});

test('downloads come back at forty a minute, and only so many run at once from all addresses', () => {
  const limits = new DownloadLimits();
  const finished = (nowMs) =>
    Array.from({ length: 300 }).filter(() => {
      const { release } = limits.admit('a', nowMs);
      release?.();
      return release;
    }).length;
  expect([finished(0), finished(60_000)]).toEqual([200, 40]);
  const held = Array.from({ length: MAX_DOWNLOADS }, (_, address) => limits.admit(`${address}`, 0));
  expect(limits.admit('b', 0)).toHaveProperty('refusal');
  held[0].release();
  expect(limits.admit('b', 0)).toHaveProperty('release');
});
