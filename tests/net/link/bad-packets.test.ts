import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LabFailure } from '../../../src/lab/checkers/failure.ts';
import { Random } from '../../../src/lab/random.ts';
import { BitWriter } from '../../../src/net/wire/bits.ts';
import { pack, unpack } from '../../../src/net/wire/message-pack.ts';
import { decodeMessage, encodeMessage } from '../../../src/net/wire/messages.ts';
import { encodePacket } from '../../../src/net/wire/packet.ts';
import { listen, runningMatch, stalledTicks, tinyLab } from '../support.ts';

const packetOf = (sequence, ack, commands, timing = null) =>
  encodePacket({ sequence, ack, commands, held: timing && 0, timing, status: null });

/** A match of three in which peer 2's link to `victim` also carries whatever the test likes. */
function hostileLink(victimIndex = 1) {
  const { lab, pages } = runningMatch(3);
  const victim = pages[victimIndex];
  const link = [...victim.transport.links].find(({ peerId }) => peerId === pages[2].transport.id);
  const { roster, play } = victim.room;
  const { meter } = roster.mesh.find(link.peerId);
  const run = (seat, ticksAhead) => {
    const { span, queue } = play.live.session.log.tracks.find((track) => track.span.seat === seat);
    const writer = new BitWriter(64);
    const parts = [
      [0, 1],
      [1, 1],
      [span.id, 16],
      [queue.next + ticksAhead, 16],
      [20, 7],
      [0, 5],
      [0, 1],
    ];
    for (const [value, bits] of parts) writer.write(value, bits);
    return packetOf(meter.ack, -1, writer.finish());
  };
  const goesOn = () => {
    lab.settle();
    expect(stalledTicks(pages)).toBe(0);
  };
  const dropped = () =>
    Object.fromEntries(Object.entries(victim.room.stats().droppedPackets).filter(([, count]) => count > 0));
  return { lab, pages, victim, meter, inject: (bytes) => link.onMessage(bytes), run, goesOn, dropped };
}

test('a match on a bad link drops nothing as hostile', () => {
  const { lab, dropped } = hostileLink();
  lab.clock.run(10_000);
  expect(dropped()).toEqual({});
});

test('truncated, oversized and wrongly shaped messages are counted, and the match goes on', () => {
  const { inject, run, meter, goesOn, dropped } = hostileLink();
  inject(run(2, 0).subarray(0, 6));
  inject(packetOf(meter.ack, -1, Uint8Array.of(1)));
  inject(pack({ type: 'snapshot', state: 'yours' }));
  inject(new Uint8Array(100_000));
  goesOn();
  expect(dropped()).toEqual({ malformed: 3, oversized: 1 });
});

test('commands and clocks from the far future are dropped', () => {
  const { pages, victim, inject, run, meter, goesOn, dropped } = hostileLink();
  const { tick } = victim.room.match;
  const { timing } = victim.room.roster.mesh.find(pages[2].transport.id);
  inject(run(2, 20_000));
  inject(packetOf(meter.ack + 1, -1, new Uint8Array(), { ...timing, clock: 4e9, confirmed: 1e9 }));
  goesOn();
  expect(dropped()).toEqual({ future: 2 });
  expect(victim.room.match.tick - tick).toBeLessThan(120);
});

test('a peer cannot speak for another seat, in commands, chat or the room state', () => {
  const { lab, pages, victim, inject, run, goesOn, dropped } = hostileLink();
  lab.clock.run(3000);
  const lines = listen(victim, 'chat');
  const { roomState } = victim.room.roster;
  inject(run(0, 0));
  inject(run(1, 0));
  inject(pack({ type: 'chat', from: pages[0].room.me.id, serial: 1, text: 'I resign' }));
  inject(pack({ type: 'refusal', reason: 'removed', visit: 1 }));
  inject(encodeMessage({ type: 'roomState', roomState: { ...roomState, revision: 999, locked: true } }));
  goesOn();
  expect([dropped(), lines, victim.room.locked]).toEqual([{ unauthorised: 5 }, [], false]);
});

test('a flood is cut to the stated rate, and so are requests for snapshots', () => {
  const { pages, victim, lab, inject, goesOn, dropped } = hostileLink(0);
  const [path] = lab.paths([victim], [pages[2]]);
  const packets = path.sentPackets;
  const request = pack({ type: 'snapshotRequest', download: 1, reached: null });
  for (let sent = 0; sent < 20_000; sent++) inject(request);
  expect(path.sentPackets - packets).toBe(20);
  expect(dropped()).toEqual({ flood: 19_980 });
  goesOn();
});

test('a stranger on the code learns nothing, changes nothing, and is hung up on', () => {
  const { lab, pages } = runningMatch(2);
  pages[0].room.setLocked(true);
  const stranger = lab.network.createTransport(9);
  const { roomState } = pages[0].room.roster;
  const heard = new Set();
  stranger.dial('code', (link) => {
    link.onMessage = (bytes) => heard.add(decodeMessage(bytes).type);
    link.sendReliable(pack({ type: 'snapshotRequest', download: 1, reached: null }));
    link.sendReliable(pack({ type: 'blobQuery', key: 'map' }));
    const members = roomState.members.map((member, index) => ({ ...member, entry: index + 1 }));
    link.sendReliable(
      encodeMessage({ type: 'roomState', roomState: { ...roomState, members, revision: 999 } }),
    );
  });
  lab.clock.run(12_000);
  expect(['packet', 'challenge']).toEqual(expect.arrayContaining([...heard]));
  expect(pages[0].room.roster.mesh.peers).toHaveLength(1);
  expect(pages[0].room.stats().droppedPackets.unauthorised).toBe(3);
});

test('fuzzed packets throw nothing, and change no confirmed tick', () => {
  const { lab, inject, meter, goesOn, dropped } = hostileLink();
  const packets = fc.sample(fc.tuple(fc.uint8Array({ maxLength: 40 }), fc.nat(65_535), fc.nat(65_535)), {
    seed: 1,
    numRuns: 3000,
  });
  for (const [index, [bytes, sequence, ack]] of packets.entries()) {
    inject(index % 2 === 0 ? bytes : packetOf(index === 1501 ? sequence : meter.ack, ack, bytes));
    lab.clock.run(2);
  }
  goesOn();
  expect(dropped().malformed).toBeGreaterThan(1500);
});

/** Every place in a message that holds a number or a switch. */
function leavesOf(value) {
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    typeof item === 'number' || typeof item === 'boolean' ? [[value, key]] : leavesOf(item),
  );
}

test('well-shaped lies, in every message of a join and a repair, make nothing throw or hang', () => {
  const LIES = [0, 1, 7, 599, 65_535, 0x3fff_ffff, 0xffff_ffff];
  const lied = new Set();
  for (let seed = 1; seed <= 60; seed++) {
    const lab = tinyLab({ seed });
    const random = new Random(seed);
    const [liar] = lab.startMatch(2);
    const { mesh } = liar.room.roster;
    const garble = (send) => (bytes) => {
      const message = unpack(bytes);
      const [holder, key] = random.pick(leavesOf(message)) ?? [];
      if (!holder || !random.chance(message.type ? 50 : 1)) return send(bytes);
      holder[key] = typeof holder[key] === 'boolean' ? !holder[key] : random.pick(LIES);
      lied.add(message.type ?? 'packet');
      return send(pack(message));
    };
    const garbled = new Set();
    lab.open();
    lab.clock.after(500, () => lab.corrupt(liar, true));
    try {
      for (let step = 0; step < 250; step++) {
        for (const { link } of mesh.peers.filter((peer) => !garbled.has(peer.link))) {
          garbled.add(link);
          link.sendLossy = garble(link.sendLossy.bind(link));
        }
        lab.clock.run(10);
      }
    } catch (error) {
      // A leader that lies can spoil the match, and a checker may say so.
      if (!(error instanceof LabFailure)) throw error;
    }
  }
  expect([...lied]).toEqual(expect.arrayContaining(['packet', 'roomState', 'snapshot', 'probe', 'evidence']));
});
