import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { HEARTBEAT_MS } from '../../src/net/peerjs/registration.ts';
import { MAX_SOCKETS_PER_ADDRESS } from '../../src/server/limits.ts';
import {
  buildSite,
  Host,
  lacks,
  launchBrowser,
  REPOSITORY,
  serveFolder,
  serveGame,
} from '../support/index.ts';
import { hostingExample } from '../support/manual.ts';
import { createRoom, openUndrawnGame, pressButton, waitForStatus, waitForText } from '../support/players.ts';
import { joinRelay } from '../support/relay-client.ts';
import { offerTo, register } from '../support/signalling-client.ts';

const ACCEPT_TEST_CERTIFICATE = '--ignore-certificate-errors';

/** Runs nginx on the manual's own configuration. Returns its port. */
async function startNginx(host, servers) {
  const [port, folder] = [await host.freePort(), join(host.folder, 'nginx')];
  mkdirSync(folder);
  const key = [
    '-newkey',
    'ec',
    '-pkeyopt',
    'ec_paramgen_curve:P-256',
    '-nodes',
    '-keyout',
    `${folder}/privkey.pem`,
  ];
  host.run('openssl', ['req', '-x509', ...key, '-subj', '/CN=localhost', '-out', `${folder}/fullchain.pem`]);
  const site = hostingExample('nginx', {
    'listen 443': `listen 127.0.0.1:${port}`,
    '127.0.0.1:8081 ': `127.0.0.1:${servers[0].port} `,
    '127.0.0.1:8082 ': `127.0.0.1:${servers[1].port} `,
    '/etc/ssl/coldsnap': folder,
  });
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const main = 'daemon off; master_process off; pid pid; error_log stderr notice; events {}';
  writeFileSync(`${folder}/nginx.conf`, `${main} http { access_log off; ${temporary.join(' ')} ${site} }`);
  await host.start('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], /nginx\/\d/);
  return port;
}

/** Two players' relay sockets meet. */
async function expectRelaying(url, room, options = {}) {
  const ends = await Promise.all([0, 1].map(() => joinRelay(url, room, options)));
  ends[0].send([0, 0, Buffer.from('a')]);
  await ends[0].read();
  ends[1].send([1, 0, Buffer.from('b')]);
  expect(await ends[0].readUntil(0)).toEqual([[1, 0, Buffer.from('b')]]);
}

describe.skipIf(lacks('chromium'))('hosting', () => {
  let host, browser, servers;

  beforeAll(async () => {
    host = await Host.open();
    await buildSite(host);
    [browser, ...servers] = await Promise.all([
      launchBrowser(host, 'chromium', [ACCEPT_TEST_CERTIFICATE]),
      ...[1, 2].map(() => serveGame(host, { flags: ['--trust-proxy'] })),
    ]);
  });
  afterAll(() => host.close());

  /** Two pages meet in a lobby, over a direct link, with nothing failing to load. */
  async function expectLobbyWorks(url) {
    const creator = await openUndrawnGame(browser, url);
    const guest = await openUndrawnGame(browser, `${url}?room=${await createRoom(creator)}`);
    onTestFinished(() => Promise.all([creator.close(), guest.close()]).then(() => {}));
    await waitForStatus(creator, ({ players }) => players.length === 2);
    await waitForText(guest, 'direct');
    expect([...creator.errors, ...guest.errors]).toEqual([]);
  }

  describe.skipIf(lacks('namespaces', 'nginx', 'openssl'))('two servers behind nginx', () => {
    let port;
    beforeAll(async () => {
      port = await startNginx(host, servers);
    });

    test('share the rooms between them, and keep each room whole, with its relay', async () => {
      const url = `https://127.0.0.1:${await host.forward(port)}/coldsnap/`;
      const options = { rejectUnauthorized: false };
      for (let room = 0; room < 24; room++) {
        const id = `coldsnap-ROOM${room}`;
        const [holder, guest] = await Promise.all(
          [id, `${id}-guest`].map((each) => register(url, each, options)),
        );
        guest.send(offerTo(id));
        expect(await Promise.race([holder.next(), guest.next()])).toMatchObject({ type: 'OFFER' });
        await expectRelaying(url, `ROOM${room}`, options);
      }
      for (const server of servers) {
        const health = await fetch(`http://127.0.0.1:${await host.forward(server.port)}/health`);
        const { connections, relayed } = await health.json();
        expect([connections > 0, relayed]).toEqual([true, connections]);
      }
    });

    test('serve a working game over HTTPS, under a sub-path', () =>
      expectLobbyWorks(`https://localhost:${port}/coldsnap/`));
  });

  test('the static site works from a plain file host, with signalling elsewhere', async () => {
    const root = join(host.folder, 'file-host');
    cpSync(await buildSite(host), join(root, 'my-fork'), { recursive: true });
    const config = hostingExample('json', {
      'https://play.example.com/': servers[0].url,
      'play.example.com:3478': `127.0.0.1:${await host.freePort()}`,
    });
    writeFileSync(join(root, 'my-fork/config.json'), config);
    await expectLobbyWorks(`${await serveFolder(host, root)}my-fork/`);
  });

  test('a player whose network has used up its connections is told so, on joining and on creating', async () => {
    const { port, url } = await serveGame(host);
    const direct = `http://127.0.0.1:${await host.forward(port)}/`;
    await Promise.all(
      Array.from({ length: MAX_SOCKETS_PER_ADDRESS }, async (_, at) => {
        const client = await register(direct, `coldsnap-BUSY-${at}`);
        const heartbeats = setInterval(() => client.send({ type: 'HEARTBEAT' }), HEARTBEAT_MS);
        client.closed.then(() => clearInterval(heartbeats));
      }),
    );
    const page = await openUndrawnGame(browser, `${url.replace('localhost', '127.0.0.1')}?room=ABCDEF`);
    onTestFinished(() => page.close());
    await waitForText(page, 'Too many tries');
    await pressButton(page, 'Back');
    await pressButton(page, 'Create room');
    await waitForText(page, 'Too many tries');
  });

  test('the development server has signalling, the relay and hot reload on one port', async () => {
    const vite = [
      'node_modules/vite/bin/vite.js',
      '--host',
      '127.0.0.1',
      '--port',
      String(await host.freePort()),
    ];
    const options = { cwd: REPOSITORY, env: { ...process.env, NO_COLOR: '1', NODE_ENV: 'development' } };
    const { match } = await host.start(process.execPath, vite, /http:\/\/127\.0\.0\.1:(\d+)\//, options);
    const logs = [];
    const page = await openUndrawnGame(browser, match[0], {
      prepare: (it) => it.on('console', (log) => logs.push(log.text())),
    });
    await createRoom(page);
    expect(logs).toContain('[vite] connected.');
    await expectRelaying(`http://127.0.0.1:${await host.forward(Number(match[1]))}/`, 'DEV');
  });
});
