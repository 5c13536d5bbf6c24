import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import WebSocket, { WebSocketServer } from 'ws';
import { mountSignalling } from '../../src/api/server.ts';
import { loadIceServers } from '../../src/net/peerjs/ice-servers.ts';
import { Broker } from '../../src/server/broker.ts';
import { callColdsnap } from '../cli/run.ts';
import { joinRelay } from '../support/relay-client.ts';
import { register } from '../support/signalling-client.ts';
import { SCRIPT, startTestServer } from './fixture.ts';

const stun = ['stun:stun.example:3478'];

describe('serve --site', () => {
  async function serve(files) {
    const siteFolder = mkdtempSync(join(tmpdir(), 'coldsnap-site-'));
    onTestFinished(() => rmSync(siteFolder, { recursive: true }));
    const write = (name, text) => {
      mkdirSync(dirname(join(siteFolder, name)), { recursive: true });
      writeFileSync(join(siteFolder, name), text);
    };
    for (const [name, text] of Object.entries(files)) write(name, text);
    const { url, close } = await startTestServer({ siteFolder, isOwnSite: true, stun });
    onTestFinished(close);
    return { url, write, get: (path) => fetch(url + path) };
  }

  test('gives the files as a file host would, with no security policy', async () => {
    const { get } = await serve({
      'index.html': 'a',
      'level 2/index.html': 'b',
      'x.wasm': '',
      'x.js': SCRIPT,
    });
    expect((await get('?room=ABC123')).headers.has('content-security-policy')).toBe(false);
    expect(await (await get('level 2')).text()).toBe('b');
    expect((await get('x.wasm')).headers.get('content-type')).toBe('application/wasm');
    expect((await get('x.js')).headers.get('content-encoding')).toBe('gzip');
  });

  test('shows a rebuild at once, even of a file that keeps its name', async () => {
    const { get, write } = await serve({ 'assets/game.js': 'old' });
    expect((await get('assets/game.js')).headers.get('cache-control')).toContain('max-age=0');
    write('assets/game.js', 'newer');
    expect(await (await get('assets/game.js')).text()).toBe('newer');
  });

  test("leaves the site its own config.json, and still names the server's ICE servers", async () => {
    const { url, get } = await serve({ 'config.json': '{"lives":3}' });
    expect(await (await get('config.json')).json()).toEqual({ lives: 3 });
    expect(await loadIceServers(`${url}signal`)).toEqual([{ urls: stun }]);
  });

  test('keeps hidden files hidden', async () => {
    const { get } = await serve({ '.env': 'private', '.git/config': 'private' });
    for (const path of ['.env', '.git/config', '%2egit/config']) expect((await get(path)).status).toBe(404);
  });

  test.each(['', 'docs', 'absent'])('refuses the folder "%s"', async (folder) => {
    await expect(callColdsnap(['serve', '--site', folder])).rejects.toThrow('holds an index.html');
  });
});

describe('mountSignalling', () => {
  async function mount(options) {
    const server = createServer();
    const signalling = mountSignalling(server, options);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => {
      signalling.close();
      server.close();
    });
    return { server, signalling, url: `http://127.0.0.1:${server.address().port}/` };
  }

  test('shares a server with handlers that answer everything', async () => {
    const { server, signalling, url } = await mount({ path: '/game/signal/', stun });
    server.on('request', (_, response) => response.writeHead(200).end('mine'));
    new WebSocketServer({ server }).on('connection', (socket) => socket.close(4000));
    expect((await register(`${url}game/`, 'coldsnap-A')).reply).toEqual({ type: 'OPEN', relay: true });
    await joinRelay(`${url}game/`, 'A');
    expect(signalling.counts()).toEqual({ connections: 1, relayed: 1 });
    expect(await loadIceServers(`${url}game/signal`)).toEqual([{ urls: stun }]);
    expect(await (await fetch(`${url}game/`)).text()).toBe('mine');
    expect((await once(new WebSocket(`${url}chat`), 'close'))[0]).toBe(4000);
  });

  test('an error while handling one visitor ends only that connection', async () => {
    const { url } = await mount();
    onTestFinished(() => vi.restoreAllMocks());
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
    vi.spyOn(Broker.prototype, 'accept').mockImplementationOnce(() => {
      throw new Error('a bug');
    });
    await once(new WebSocket(`${url}signal/peerjs?id=coldsnap-A&token=1`), 'close');
    expect(logged).toHaveBeenCalledWith(expect.stringContaining('a bug'));
    expect((await register(url, 'coldsnap-A')).reply.type).toBe('OPEN');
  });

  test('refuses what could not work', () => {
    expect(() => mountSignalling(() => {})).toThrow('needs an HTTP server');
    expect(() => mountSignalling(createServer(), { stun: ['example.com'] })).toThrow('stun:host:3478');
    const turn = { urls: ['turn:relay.example'], login: { secret: undefined } };
    expect(() => mountSignalling(createServer(), { turn })).toThrow('needs a username and a credential');
  });

  test('lets the program end once it is closed', () => {
    const program = `import { createServer } from 'node:http';
      import { mountSignalling } from './src/api/server.ts';
      mountSignalling(createServer()).close();`;
    const words = ['--import', 'tsx', '--input-type=module', '--eval', program];
    expect(spawnSync(process.execPath, words, { timeout: 60_000 }).status).toBe(0);
  });
});
