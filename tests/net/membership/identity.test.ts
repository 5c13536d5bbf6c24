import { expect, test } from 'vitest';
import { pack, unpack } from '../../../src/net/wire/message-pack.ts';
import { tinyLab } from '../support.ts';

test('whoever holds the code learns nothing from a joiner that opens a locked room', () => {
  const lab = tinyLab({ link: { lossPercent: 0 } });
  const [host, guest] = lab.gather(2);
  host.room.setLocked(true);
  guest.transport.unload();

  // The impostor passes on the host's own challenge, and tries the answer on the link that it came by.
  const impostor = lab.network.createTransport(9);
  const heard = [];
  const answers = new Set();
  let toHost;
  let challenge;
  impostor.dial('code', (link) => {
    toHost = link;
    link.onMessage = (bytes) => {
      answers.add(unpack(bytes).type ?? 'packet');
      if (unpack(bytes).type === 'challenge') challenge = bytes;
    };
  });
  lab.clock.run(2000);
  host.transport.releaseCode();
  lab.network.codeHolder = impostor;
  impostor.listen((link) => {
    link.onMessage = (bytes) => {
      heard.push(bytes);
      link.sendLossy(challenge);
      if (unpack(bytes).type === 'join') toHost.sendLossy(bytes);
    };
  });
  lab.reopen(guest);
  lab.clock.run(3000);

  expect(heard.map((bytes) => unpack(bytes).type)).toContain('join');
  const secret = guest.room.secret;
  for (const bytes of heard)
    expect([Buffer.from(bytes).includes(secret), Buffer.from(bytes).includes(secret, 0, 'hex')]).toEqual([
      false,
      false,
    ]);
  expect([...answers].sort()).toEqual(['challenge', 'packet']);
  expect(host.room.members.map(({ present }) => present)).toEqual([true, false]);
  expect(host.room.stats().droppedPackets.unauthorised).toBeGreaterThan(0);
});

test('a build of another protocol is told so, though its program has the same version', () => {
  const lab = tinyLab({ link: { lossPercent: 0 } });
  lab.gather(1);
  const answers = [];
  lab.network.createTransport(9).dial('code', (link) => {
    link.onMessage = (bytes) => answers.push(unpack(bytes));
    const knock = { version: 'lab', secret: 'abc', visit: 1, name: 'Pip', spectate: false, evenSplit: false };
    link.sendLossy(pack({ type: 'knock', ...knock }));
  });
  lab.clock.run(2000);
  expect(answers).toContainEqual({ type: 'refusal', reason: 'wrong-version', visit: 1 });
});
