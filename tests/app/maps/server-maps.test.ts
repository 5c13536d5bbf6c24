import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { describeOffered, downloadMap } from '../../../src/app/maps/server-maps.ts';

beforeEach(() => vi.stubGlobal('location', { href: 'http://localhost/' }));
afterEach(() => vi.unstubAllGlobals());

test.each([
  [429, 'Too many map downloads', 'Too many map downloads'],
  [422, 'dm1: it has no spawn point', 'dm1: it has no spawn point'],
  [502, '<html>Bad gateway</html>', 'dm1: the server answered 502'],
])('a download refused with %i names the cause', async (status, body, cause) => {
  vi.stubGlobal('fetch', async () => new Response(body, { status }));
  await expect(downloadMap('dm1', () => {})).rejects.toThrow(cause);
});

test('a slip in one line of a list of maps costs no other map its title', async () => {
  const list = ['# ours', '{"name":"a","title":"A",}', '{"name":"b"}', '{"name":"c","title":"C"}'];
  vi.stubGlobal('fetch', async () => new Response(list.join('\r\n')));
  const titles = [];
  await describeOffered(undefined, ({ title }) => titles.push(title));
  expect(titles).toEqual(['C']);
});

test('a download that is given up stops its request', async () => {
  const wanted = new AbortController();
  const fetch = vi.fn(() => new Promise(() => {}));
  vi.stubGlobal('fetch', fetch);
  vi.useFakeTimers();
  void downloadMap('dm1', () => {}, wanted.signal);
  vi.useRealTimers();
  const [, { signal }] = fetch.mock.calls[0];
  expect(signal.aborted).toBe(false);
  wanted.abort();
  expect(signal.aborted).toBe(true);
});
