import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { LOSSY, STATUS } from '../../src/net/peerjs/path.ts';
import { addressOf, MAX_FRAMES, RelayStream, STALE_MS } from '../../src/net/peerjs/relay-stream.ts';
import { pack } from '../../src/net/wire/message-pack.ts';
import { RELAY_LIMITS } from '../../src/server/relay.ts';
import { joinRelay } from '../support/relay-client.ts';
import { forwardedFor, register } from '../support/signalling-client.ts';
import { startTestServer } from './fixture.ts';

const server = await startTestServer();
afterAll(server.close);

const LINK = 2 ** 48 - 1;
const [CALLER, CALLED] = [addressOf(LINK, true), addressOf(LINK, false)];
const BYTES = Buffer.from([1, 2, 3]);
let rooms = 0;

/** The server answers a ping after it has dealt with all that came before. */
async function caughtUp({ socket }) {
  socket.ping();
  await once(socket, 'pong');
}

async function linkEnd(room, address) {
  const client = await joinRelay(server.url, room);
  client.send([address, STATUS, '']);
  await caughtUp(client);
  return client;
}

async function linkedPair() {
  const room = `R${++rooms}`;
  const caller = await linkEnd(room, CALLER);
  const called = await linkEnd(room, CALLED);
  await caller.readUntil(STATUS);
  return { room, caller, called };
}

/** The next thing that the called end hears is this frame: nothing came before it, and it is still connected. */
async function expectCarried({ caller, called }) {
  caller.send([CALLER, 7, BYTES]);
  expect(await called.readUntil(7)).toEqual([[CALLER, 7, BYTES]]);
}

test('frames reach the other end of their link, in order', async () => {
  const { caller, called } = await linkedPair();
  const frames = [LOSSY, 0, 1].map((tag) => [CALLED, tag, BYTES]);
  called.send(...frames);
  expect(await caller.readUntil(1)).toEqual(frames);
});

test('an address is written in full once, and is read right however many others come between', () => {
  const [writer, reader] = [new RelayStream(), new RelayStream()];
  const carry = (links) => {
    const frames = links.map((link) => [addressOf(LINK - link, true), LOSSY, BYTES]);
    for (const frame of frames) writer.add(frame, 0);
    const message = writer.write(0);
    expect(reader.read(message, 0)).toEqual(frames);
    return message.length;
  };
  expect([carry([0]), carry([0])]).toEqual([19, 11]);
  carry(Array.from({ length: 200 }, (_, at) => (at * at) % 151));
});

test('nothing crosses from another room, or from another link in the same room', async () => {
  const pair = await linkedPair();
  const strangers = [
    await linkEnd('OTHER', CALLER),
    await linkEnd('OTHER', CALLED),
    await linkEnd(pair.room, addressOf(LINK - 1, true)),
  ];
  strangers[0].send([CALLER, 7, Buffer.from([9])]);
  await caughtUp(strangers[0]);
  await expectCarried(pair);
});

test('a new socket takes a link over from one that has gone silent, and keeps it when that one closes', async () => {
  const { room, caller, called } = await linkedPair();
  const moved = await linkEnd(room, CALLED);
  called.socket.close();
  await called.closed;
  await expectCarried({ caller, called: moved });
});

test('lossy frames for a player who has fallen behind are dropped, and reliable ones wait', async () => {
  const { caller, called } = await linkedPair();
  caller.send([CALLER, LOSSY, BYTES], [CALLER, 0, BYTES]);
  await called.readUntil(0);
  // The player's own round trip is allowed for, and is under a second.
  await sleep(STALE_MS + 1100);
  caller.send([CALLER, LOSSY, BYTES], [CALLER, 1, BYTES]);
  expect(await called.readUntil(1)).toEqual([[CALLER, 1, BYTES]]);

  called.send();
  await caughtUp(called);
  caller.send([CALLER, LOSSY, BYTES], [CALLER, 2, BYTES]);
  expect(await called.readUntil(2)).toHaveLength(2);
});

test('no more than the limit is queued for a player who acknowledges nothing', async () => {
  const { caller, called } = await linkedPair();
  const chunk = Buffer.alloc(RELAY_LIMITS.queuedBytes / 4);
  for (let number = 0; number < 6; number++) caller.send([CALLER, number, chunk]);
  await caughtUp(caller);
  expect(await called.readUntil(3)).toHaveLength(4);
  called.send();
  await caughtUp(called);
  await expectCarried({ caller, called });
});

test('a socket holds only its newest links', async () => {
  const { caller, called } = await linkedPair();
  const others = Array.from({ length: RELAY_LIMITS.linksPerSocket }, (_, id) => addressOf(id, false));
  called.send(...others.map((address) => [address, STATUS, '']));
  await caughtUp(called);
  caller.send([CALLER, 0, BYTES], [addressOf(0, true), 0, BYTES]);
  expect(await called.readUntil(0)).toEqual([[addressOf(0, true), 0, BYTES]]);
});

test.each([
  ['text', 'brr'],
  ['an empty message', Buffer.alloc(0)],
  ['a number', pack(7)],
  ['a frame with no payload', pack([0, [[0, 0]]])],
  ['a payload that is a list', pack([0, [[0, 0, [1]]]])],
  ['an unknown tag', pack([0, [[0, -3, BYTES]]])],
  ['the number of an address that was never written', pack([0, [[-1, 0, BYTES]]])],
  ['an address that is text', pack([0, [['a', 0, BYTES]]])],
  ['half a million empty maps after the frames', pack([0, [], Array(500_000).fill({})])],
  ['anything after the frames', pack([0, [], 0])],
  ['too many frames', pack([0, Array(MAX_FRAMES + 1).fill([0, 0, BYTES])])],
  ['an oversized message', pack([0, [[0, 0, Buffer.alloc(RELAY_LIMITS.messageBytes)]]])],
])('%s ends only its sender', async (_, junk) => {
  const pair = await linkedPair();
  const { socket, closed } = await joinRelay(server.url, pair.room);
  socket.send(junk);
  expect([1008, 1009]).toContain(await closed);
  await expectCarried(pair);
});

test.each([
  ['bytes', [[0, 0, Buffer.alloc(400_000)]]],
  ['tiny frames', Array(MAX_FRAMES).fill([0, 0, BYTES])],
])('a flood of %s ends only its sender', async (_, frames) => {
  const pair = await linkedPair();
  const flooder = await joinRelay(server.url, pair.room);
  for (let count = 0; count < 60; count++) flooder.send(...frames);
  const stillOpen = caughtUp(flooder).then(() => 'open', String);
  expect(await Promise.race([flooder.closed, stillOpen])).not.toBe('open');
  await expectCarried(pair);
});

test('a room loses nothing while sixteen sockets send the costliest messages, and come back when closed', async () => {
  const { caller, called } = await linkedPair();
  const messages = [pack([0, [], Array(500_000).fill({})]), pack([0, Array(MAX_FRAMES).fill([0, 0, BYTES])])];
  let isOver = false;
  const floods = Array.from({ length: 16 }, async (_, index) => {
    while (!isOver) {
      const { socket, closed } = await joinRelay(server.url, 'FLOOD', forwardedFor('192.0.2.1'));
      for (let count = 0; count < (index % 2 ? 60 : 4); count++) socket.send(messages[index % 2]);
      await closed;
    }
  });
  const heard = [];
  for (let number = 0; number < 30; number++) {
    caller.send([CALLER, LOSSY, BYTES], [CALLER, number, BYTES]);
    heard.push(...(await called.readUntil(number)));
    called.send();
  }
  isOver = true;
  await Promise.all(floods);
  expect(heard.filter(([, tag]) => tag === LOSSY)).toHaveLength(30);
});

test('one address cannot fill the relay', async () => {
  const own = await startTestServer();
  onTestFinished(own.close);
  const enter = (index, address = '192.0.2.1') => joinRelay(own.url, `R${index % 8}`, forwardedFor(address));
  await Promise.all(Array.from({ length: RELAY_LIMITS.socketsPerAddress }, (_, index) => enter(index)));
  expect(await (await enter(0)).closed).toBe(1013);
  await caughtUp(await enter(0, '192.0.2.2'));
});

test('a room has a limited number of sockets, and gets back those that close', async () => {
  const own = await startTestServer();
  onTestFinished(own.close);
  const relayed = async () => (await (await fetch(`${own.url}health`)).json()).relayed;
  const enter = () => joinRelay(own.url, 'CROWD');
  const held = await Promise.all(Array.from({ length: RELAY_LIMITS.socketsPerRoom }, enter));
  expect(await (await enter()).closed).toBe(1013);
  held[0].socket.close();
  await vi.waitFor(async () => expect(await relayed()).toBe(held.length - 1), 60_000);
  await caughtUp(await enter());
});

test('a page is told of the relay when it registers, unless the relay is off', async () => {
  const without = await startTestServer({ relay: false });
  onTestFinished(without.close);
  expect((await register(server.url, 'coldsnap-A')).reply).toEqual({ type: 'OPEN', relay: true });
  expect((await register(without.url, 'coldsnap-A')).reply).toEqual({ type: 'OPEN' });
  await expect(joinRelay(without.url, 'A')).rejects.toThrow();
});
