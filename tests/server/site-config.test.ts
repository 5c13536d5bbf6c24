import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { reachOf, shareAddresses } from '../../src/server/reach.ts';
import { loadSiteConfig, parseSiteConfig } from '../../src/server/site-config.ts';
import viteConfig from '../../vite.config.ts';

const PAGE = 'https://games.example/coldsnap/?room=ABC123';

test('signalling is found beside a page under a sub-path, and nothing else is required', () => {
  expect(parseSiteConfig({ signalling: 'signal' }, PAGE)).toEqual({
    signalling: 'https://games.example/coldsnap/signal',
    iceServers: [],
    maps: [],
  });
});

test.each([
  ['production', 'https://games.example/coldsnap/signal', 0],
  ['public', 'https://0.peerjs.com/', 1],
])('the page accepts the config of the %s build', (mode, signalling, iceServerCount) => {
  const emitted = [];
  const plugin = viteConfig({ mode }).plugins.find(({ name }) => name === 'static-config');
  plugin.generateBundle.call(
    { emitFile: ({ source }) => emitted.push(JSON.parse(source)) },
    { dir: 'dist/none' },
  );
  expect(parseSiteConfig(emitted[0], PAGE)).toMatchObject({
    signalling,
    iceServers: { length: iceServerCount },
  });
});

test.each([
  [null, 'its top level'],
  [{}, 'signalling is missing'],
  [{ signaling: 's' }, 'signaling is not one of its keys'],
  [{ signalling: ' ' }, 'signalling is wrong'],
  [{ signalling: 'https://' }, 'signalling is wrong'],
  [
    { signalling: 's', iceservers: [] },
    'iceservers is not one of its keys: signalling, iceServers, lanUrl, otherLanUrls, maps',
  ],
  [{ signalling: 's', iceServers: [{ urls: 'https://example.com' }] }, 'iceServers.0'],
  [{ signalling: 's', iceServers: [{ urls: ['turn:example.com'] }] }, 'needs a username'],
  [{ signalling: 's', maps: ['a', 2] }, 'maps.1'],
])('%j is refused, naming "%s"', (config, cause) => {
  expect(() => parseSiteConfig(config, PAGE)).toThrow(cause);
});

async function siteThatHangsUp(times, text = '{"signalling":"signal"}') {
  let requests = 0;
  const server = createServer((request, response) =>
    ++requests > times ? response.end(text) : request.socket.destroy(),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

test('a request for the config that is cut off is made once more, and no more', async () => {
  const url = await siteThatHangsUp(1);
  expect((await loadSiteConfig(url)).signalling).toBe(`${url}signal`);
  await expect(loadSiteConfig(await siteThatHangsUp(2))).rejects.toThrow('does not answer');
});

test.each(['{"signalling":"signal",}', '// Ours\n{"signalling":"signal"}', '```json\n{}\n```'])(
  'the config %j is refused in one line that says what JSON forbids',
  async (text) => {
    await expect(loadSiteConfig(await siteThatHangsUp(0, text))).rejects.toThrow(
      /^.*plain JSON, with no comments or trailing commas.*$/,
    );
  },
);

test.each([
  ['computer', ['localhost', '127.0.0.1', '[::1]', 'app.localhost']],
  ['network', ['10.1.2.3', '192.168.0.9', '172.31.0.1', '100.64.0.1', '[fd00::1]', 'laptop', 'laptop.local']],
  ['internet', ['172.32.0.1', '192.0.2.1', '[2001:db8::1]', 'me.github.io', '10.1.2.3.example.com']],
])('these hosts have the reach "%s"', (reach, hosts) => {
  expect(hosts.filter((host) => reachOf(`http://${host}:8080/`) !== reach)).toEqual([]);
});

test('a page on localhost shares its LAN address, and any other page its own', () => {
  const lan = { lanUrl: 'http://192.168.1.5:8080/', otherLanUrls: ['http://10.5.0.2:8080/'] };
  const config = parseSiteConfig({ signalling: 'signal', ...lan }, PAGE);
  expect(shareAddresses(config, 'http://localhost:8080/?room=A')).toEqual([lan.lanUrl, ...lan.otherLanUrls]);
  expect(shareAddresses(config, PAGE)).toEqual(['https://games.example/coldsnap/']);
  expect(shareAddresses({ ...config, lanUrl: undefined }, 'http://localhost/')).toEqual([
    'http://localhost/',
  ]);
});
