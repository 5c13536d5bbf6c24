import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { MAX_MESSAGE_BYTES } from '../../src/server/broker.ts';
import { MAX_SOCKETS_PER_ADDRESS, NEW_ROOMS, NEW_SOCKETS, SocketLimits } from '../../src/server/limits.ts';
import { visitorAddress } from '../../src/server/visitor-address.ts';
import { forwardedFor, offerTo, register } from '../support/signalling-client.ts';
import { startTestServer } from './fixture.ts';

const server = await startTestServer();
afterAll(server.close);

let rooms = 0;

async function openRoom() {
  const id = `coldsnap-R${++rooms}`;
  const [owner, guest, other] = await Promise.all(
    [id, `${id}-guest`, `${id}-other`].map((each) => register(server.url, each)),
  );
  return { id, owner, guest, other };
}

/** The next thing that the owner hears is a proper offer: nothing came before it, and it is still connected. */
async function expectUnharmed({ id, owner, other }) {
  other.send(offerTo(id));
  expect(await owner.next()).toEqual({ ...offerTo(id), src: `${id}-other` });
}

test('an offer to nobody comes back as expired', async () => {
  const { id, guest } = await openRoom();
  guest.send(offerTo(`${id}-absent`));
  expect(await guest.next()).toMatchObject({ type: 'EXPIRE', src: `${id}-absent` });
});

test('an offer waits for a receiver who is about to register', async () => {
  const { id, guest } = await openRoom();
  guest.send(offerTo(`${id}-late`));
  guest.send(offerTo(`${id}-guest`));
  await guest.next();
  const late = await register(server.url, `${id}-late`);
  expect(await late.next()).toEqual({ ...offerTo(`${id}-late`), src: `${id}-guest` });
});

test('a new socket with the same token takes an id over, and keeps it when the old one closes', async () => {
  const room = await openRoom();
  const moved = await register(server.url, room.id, undefined, room.owner.token);
  await room.owner.closed;
  await expectUnharmed({ ...room, owner: moved });
});

test('a code cannot be taken from its holder', async () => {
  const room = await openRoom();
  expect((await register(server.url, room.id)).reply.type).toBe('ID-TAKEN');
  await expectUnharmed(room);
});

test.each([
  ['text that is not JSON', () => 'brr'],
  ['null', () => 'null'],
  ['binary', () => Buffer.from([0xff, 0xfe, 0])],
  ['an oversized offer', (id) => JSON.stringify(offerTo(id, 'x'.repeat(MAX_MESSAGE_BYTES)))],
  [
    'a deeply nested payload',
    (id) => `{"type":"OFFER","dst":"${id}","payload":${'['.repeat(4000)}${']'.repeat(4000)}}`,
  ],
  ['a media call', (id) => JSON.stringify(offerTo(id)).replace('"data"', '"media"')],
  ['an order to hang up', (id) => JSON.stringify({ type: 'LEAVE', dst: id })],
  ['an offer to another room', () => JSON.stringify(offerTo('coldsnap-OTHER'))],
])('%s ends only its sender', async (_, junk) => {
  const room = await openRoom();
  room.guest.socket.send(junk(room.id));
  expect([1008, 1009]).toContain(await room.guest.closed);
  await expectUnharmed(room);
});

test('a flood ends only its sender', async () => {
  const room = await openRoom();
  for (let i = 0; i < 5000; i++) room.guest.send({ type: 'HEARTBEAT' });
  await room.guest.closed;
  await expectUnharmed(room);
});

test.each(['', 'stranger', 'coldsnap-A&id=coldsnap-B', `coldsnap-${'A'.repeat(300)}`])(
  'the id "%.30s" is refused',
  async (id) => {
    expect((await register(server.url, id)).reply).toEqual({
      type: 'ERROR',
      payload: { msg: 'Not a Coldsnap id.' },
    });
  },
);

async function guess(url, count, addressOf) {
  const guesses = Array.from({ length: count }, (_, i) =>
    register(url, `coldsnap-G${i}-me`, forwardedFor(addressOf(i))),
  );
  return (await Promise.all(guesses)).map(({ reply }) => reply.payload?.msg ?? reply.type);
}

test('an address that tries many codes is stopped, and other addresses are not', async () => {
  const replies = await guess(server.url, 2 * NEW_ROOMS.burst, (i) => `10.0.0.${i}, 192.0.2.1`);
  expect(replies).toContain('Too many room codes tried. Wait a minute.');
  expect((await register(server.url, 'coldsnap-NEW', forwardedFor('192.0.2.2'))).reply.type).toBe('OPEN');
});

test("behind a tunnel, with no flag, one visitor's guesses stop nobody else", async () => {
  const tunnelled = await startTestServer({ trustProxy: false });
  onTestFinished(tunnelled.close);
  const replies = await guess(tunnelled.url, 2 * NEW_ROOMS.burst, (i) => `10.0.0.${i}, 192.0.2.1`);
  expect(replies).toContain('Too many room codes tried. Wait a minute.');
  expect((await register(tunnelled.url, 'coldsnap-NEW', forwardedFor('192.0.2.2'))).reply.type).toBe('OPEN');
});

const visitor = (remoteAddress, forwarded, trustProxy) =>
  visitorAddress({ headers: { 'x-forwarded-for': forwarded }, socket: { remoteAddress } }, trustProxy);

test.each([
  ['192.168.1.5', '192.0.2.1', false, '192.168.1.5'],
  ['192.168.1.5', '192.0.2.9, 192.0.2.1', true, '192.0.2.1'],
  ['::1', '192.0.2.9, 192.0.2.1, 127.0.0.1', false, '192.0.2.1'],
  ['::ffff:127.0.0.1', '192.0.2.1:5000', false, '192.0.2.1'],
  ['127.0.0.1', '[::ffff:192.0.2.1]:5000', false, '192.0.2.1'],
  ['127.0.0.1', '192.0.2.9, unknown', true, '127.0.0.1'],
])('a request from %s, forwarded for "%s" (trusted: %s), is from %s', (from, forwarded, trust, expected) => {
  expect(visitor(from, forwarded, trust)).toBe(expected);
});

test('no X-Forwarded-For is an error', async () => {
  const odd = forwardedFor('fe80::1%a:b:c:d:e:f:1:2');
  expect((await register(server.url, 'coldsnap-ZONE', odd)).reply.type).toBe('OPEN');
  const header = fc.string({
    unit: fc.constantFrom(...'01f:.%[], x', '::', 'fe80', '127.0.0.1'),
    maxLength: 30,
  });
  fc.assert(
    fc.property(header, (text) => /^[\d.:]+$/.test(visitor('127.0.0.1', text, true))),
    { seed: 1, numRuns: 2000 },
  );
});

test('guesses come back at twenty a minute, and a return to a known room is free', () => {
  const limits = new SocketLimits();
  const admitted = (names, nowMs) =>
    names.filter((room) => 'release' in limits.admit('a', room, nowMs)).length;
  const codes = (prefix) => Array.from({ length: 200 }, (_, i) => prefix + i);
  expect(admitted(codes('first'), 0)).toBe(120);
  expect(admitted(['first0', 'first119', 'first120'], 0)).toBe(2);
  expect(admitted(codes('later'), 60_000)).toBe(20);
});

test('a class of 40 behind one address makes its rooms, and keeps them while one pupil guesses codes', () => {
  const limits = new SocketLimits();
  const enter = (room, nowMs = 0) => limits.admit('school', room, nowMs);
  const rooms = Array.from({ length: 40 }, (_, pupil) => `room${pupil}`);
  // A host's own id, its room's code and its relay socket.
  expect(rooms.flatMap((room) => [enter(room), enter(room), enter(room)]).filter((it) => it.refusal)).toEqual(
    [],
  );
  const hourMs = 3_600_000;
  let guesses = 0;
  for (let nowMs = 0; nowMs <= hourMs; nowMs += 100) {
    const { release } = enter(`guess${nowMs}`, nowMs);
    release?.();
    if (release) guesses++;
  }
  expect(guesses).toBeLessThanOrEqual(80 + 20 * 60);
  expect(rooms.filter((room) => enter(room, hourMs).refusal)).toEqual([]);
});

test('a room that an address has just left is no guess', () => {
  const limits = new SocketLimits();
  limits.admit('a', 'home', 0).release();
  for (let guess = 0; guess < NEW_ROOMS.burst; guess++) limits.admit('a', `guess${guess}`, 0);
  expect(limits.admit('a', 'new', 0)).toHaveProperty('refusal');
  expect(limits.admit('a', 'home', 0)).toHaveProperty('release');
});

test('an address has a limited number of sockets at once', () => {
  const limits = new SocketLimits();
  const held = Array.from({ length: MAX_SOCKETS_PER_ADDRESS }, () => limits.admit('a', 'room', 0));
  expect(limits.admit('a', 'room', 0)).toHaveProperty('refusal');
  held[0].release();
  expect(limits.admit('a', 'room', 0)).toHaveProperty('release');
});

test('an address cannot get a fresh allowance for ever by connecting again', () => {
  const limits = new SocketLimits();
  for (let count = 0; count < NEW_SOCKETS.burst; count++) limits.admit('a', 'room', 0).release();
  expect(limits.admit('a', 'room', 0)).toHaveProperty('refusal');
  expect(limits.admit('a', 'room', 1000)).toHaveProperty('release');
});

test('the addresses of one IPv6 home count as one, and IPv4 is itself however it is written', () => {
  const seenAs = (remoteAddress) => visitorAddress({ headers: {}, socket: { remoteAddress } }, false);
  expect(seenAs('2001:db8::1')).toBe(seenAs('2001:0db8:0:0:aaaa:bbbb:cccc:dddd'));
  expect(seenAs('2001:db8:0:1::1')).not.toBe(seenAs('2001:db8::1'));
  expect(seenAs('::ffff:192.0.2.7')).toBe('192.0.2.7');
});

test('a silent holder loses its code, and one that sends heartbeats keeps it', async () => {
  const { id, owner, guest } = await openRoom();
  const heartbeats = setInterval(() => guest.send({ type: 'HEARTBEAT' }), 1000);
  onTestFinished(() => clearInterval(heartbeats));
  await owner.closed;
  await sleep(200);
  expect((await register(server.url, id)).reply.type).toBe('OPEN');
  expect((await register(server.url, `${id}-guest`)).reply.type).toBe('ID-TAKEN');
});
