import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { pageConfigRoute } from '../../src/server/page-config.ts';
import { lanAddresses } from '../../src/server/server-urls.ts';
import { loadSiteConfig, offeredMapUrl, parseSiteConfig } from '../../src/server/site-config.ts';
import { SCRIPT, startTestServer } from './fixture.ts';

const SECRET = 'the-shared-secret';
const server = await startTestServer({
  stun: ['stun:stun.example:3478'],
  turn: { urls: ['turn:relay.example:3478'], login: { secret: SECRET } },
});
afterAll(server.close);

/** Unlike `fetch`, sends the path untouched and leaves the body encoded. */
async function get(path, headers = {}, method = 'GET') {
  const [response] = await once(request(server.url, { path, headers, method }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

test.each([
  ['gzip, deflate, br', 'br', brotliDecompressSync],
  ['gzip, br;q=0', 'gzip', gunzipSync],
  ['identity', undefined, (body) => body],
])('a browser that accepts "%s" gets %s', async (accepted, encoding, decode) => {
  const { headers, body } = await get('/assets/game-abc123.js', { 'Accept-Encoding': accepted });
  expect(headers).toMatchObject({
    vary: 'Accept-Encoding',
    'cache-control': expect.stringContaining('immutable'),
  });
  expect(headers['content-encoding']).toBe(encoding);
  expect(decode(body).toString()).toBe(SCRIPT);
});

test('the page has a security policy, and is checked for changes on every visit', async () => {
  const { headers } = await get('/?room=ABC123');
  expect(headers['content-security-policy']).toContain("default-src 'self'");
  expect(headers['cache-control']).toBe('no-cache');
  expect((await get('/', { 'If-None-Match': headers.etag })).status).toBe(304);
});

test('the health route answers', async () => {
  expect(JSON.parse((await get('/health')).body)).toEqual({ ok: true, connections: 0, relayed: 0 });
});

test('an offered map is served at the address that the page works out', async () => {
  const bundle = { bytes: 4, chunks: () => [Buffer.from('PK'), Buffer.from('..')] };
  const maps = {
    names: ['ice cave #2.b'],
    bundle: (name) => (name === 'ice cave #2.b' ? bundle : undefined),
  };
  const offering = await startTestServer({ maps });
  onTestFinished(offering.close);
  const [name] = (await loadSiteConfig(offering.url)).maps;
  expect(await (await fetch(offeredMapUrl(name, offering.url))).text()).toBe('PK..');
});

test('a broken map is refused with its cause, and without a path on the server', async () => {
  const { status, body } = await get('/maps/broken.pk3');
  expect(status).toBe(422);
  expect(body.toString()).toMatch(/^broken[^/\\]+$/);
});

test.each([
  ['/../secret.txt', 404],
  ['/assets/..%2f..%2fsecret.txt', 404],
  ['/maps/..%2fsecret.txt', 404],
  ['/maps/notes.txt', 404],
  ['/maps/', 404],
  ['/maps/absent.pk3', 404],
  ['/assets/', 404],
  ['/signal/peerjs/peers', 404],
  ['/signal/peerjs/id', 404],
  ['/%00', 404],
  ['/%zz', 400],
])('%s gets a bare %i', async (path, status) => {
  const response = await get(path);
  expect([response.status, response.body.toString()]).toEqual([
    status,
    status === 404 ? 'Not Found' : 'Bad Request',
  ]);
});

test('browsers get the STUN server and a TURN login that lasts an hour, and never the secret', async () => {
  const { body, headers } = await get('/config.json');
  expect(body.toString()).not.toContain(SECRET);
  expect(headers['cache-control']).toBe('no-store');
  const [stun, turn] = JSON.parse(body).iceServers;
  expect(stun).toEqual({ urls: ['stun:stun.example:3478'] });
  expect(turn.credential).toBe(createHmac('sha1', SECRET).update(turn.username).digest('base64'));
  expect(Number.parseInt(turn.username, 10) - Date.now() / 1000).toBeCloseTo(3600, -2);
});

test('the page accepts every key that the server writes', () => {
  const onLan = { address: () => ({ address: '192.168.1.20', port: 8080 }) };
  const turn = { urls: ['turns:relay.example:443?transport=tcp'], login: { secret: SECRET } };
  const route = pageConfigRoute(onLan, { stun: ['stun:[2001:db8::1]'], turn, maps: { names: ['yard'] } });
  const response = { writeHead() {}, end: vi.fn() };
  route({ headers: { host: 'localhost:8080' } }, response);
  const written = JSON.parse(response.end.mock.calls[0][0]);
  expect(Object.keys(written)).toEqual(['signalling', 'iceServers', 'lanUrl', 'maps']);
  expect(parseSiteConfig(written, server.url)).toEqual({ ...written, signalling: `${server.url}signal` });
});

test.each([
  ['Radmin VPN', '26.14.3.9', '02:50:1c:33:8a:01'],
  ['Hamachi', '25.60.1.7', '7a:79:19:3c:01:07'],
  ['NordLynx', '10.5.0.2', '00:00:00:00:00:00'],
  ['Ethernet 2', '192.168.56.1', '0a:00:27:00:00:0c'],
  ['Ethernet 3', '192.168.99.7', '0a:00:27:00:00:0d'],
  ['Local Area Connection', '10.8.0.6', '00:ff:5e:21:90:aa'],
  ['Office', '10.13.13.2', '00:00:00:00:00:00'],
])('on Windows, Wi-Fi comes before %s at %s', (name, address, mac) => {
  const adapters = {
    [name]: [{ family: 'IPv4', address, mac }],
    'Wi-Fi': [{ family: 'IPv4', address: '10.0.0.23', mac: '3c:58:c2:11:22:33' }],
  };
  expect(lanAddresses(adapters)).toEqual(['10.0.0.23', address]);
});

test('the LAN address is that of a real adapter, before those of containers and tunnels', () => {
  const ipv4 = (address, internal = false) => [{ family: 'IPv4', address, internal }];
  const adapters = {
    lo: ipv4('127.0.0.1', true),
    docker0: ipv4('172.17.0.1'),
    'vEthernet (WSL)': ipv4('172.30.0.1'),
    eth1: ipv4('169.254.3.3'),
    wlan0: [{ family: 'IPv6', address: 'fe80::1', internal: false }, ...ipv4('192.168.1.20')],
  };
  expect(lanAddresses(adapters)).toEqual(['192.168.1.20', '172.17.0.1', '172.30.0.1']);
});

test.each([
  [{ Host: 'pond.example:8080' }, 'http://pond.example:8080/preview.jpg'],
  [
    { Host: 'a.example', 'X-Forwarded-Proto': 'https', 'X-Forwarded-Prefix': '/tag' },
    'https://a.example/tag/preview.jpg',
  ],
  [{ 'X-Forwarded-Host': '"><script>' }, './preview.jpg'],
])('an invitation that is fetched with %j names its picture as %s', async (headers, url) => {
  expect(`${(await get('/?room=K7M2QX', headers)).body}`).toContain(`content="${url}"`);
});
