// Rare orders of events, most of them first found by chaos. Each is scripted, and checks its mark: a seed would
// stop reaching the branch as soon as anything drew one more random number.

import { beforeEach, expect, test, vi } from 'vitest';
import { reached } from '../../src/net/marks.ts';
import { unpack } from '../../src/net/wire/message-pack.ts';
import {
  humansByTick,
  listen,
  runningMatch,
  runUntilPlaying,
  snapshotReasons,
  stalledTicks,
  tinyLab,
} from './support.ts';

const CLEAN = { link: { jitterMs: 0, lossPercent: 0 } };

beforeEach(() => reached.clear());

/** Whether the page is ever the coordinator from now on. */
function watchForTakeover({ room }) {
  const seen = { tookOver: false };
  room.on('change', () => Object.assign(seen, { tookOver: seen.tookOver || room.isCoordinator }));
  return seen;
}

function dropLossy(from, to, isDropped) {
  const link = [...from.transport.links].find(({ peerId }) => peerId === to.transport.id);
  const send = link.sendLossy.bind(link);
  link.sendLossy = (bytes) => isDropped(unpack(bytes)) || send(bytes);
}

test('a newcomer gets in although the coordinator dies just after listing them', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const newcomer = lab.open();
  pages[0].room.on('member', () => {
    lab.cut([pages[0]], [newcomer], 1000);
    lab.clock.after(200, () => pages[0].transport.kill());
  });
  runUntilPlaying(lab, newcomer);
  // The dead coordinator still has the code, so the newcomer cannot have come in by it.
  expect(lab.network.codeHolder).toBe(pages[0].transport);
  expect(reached).toContain('joinerAsksCaller');
  lab.settle();
});

test('peers that slept through a start do not wait for a coordinator whom the rest gave up', () => {
  const lab = tinyLab(CLEAN);
  const [coordinator, ...others] = lab.gather(6);
  const sleepers = others.slice(3);
  lab.cut([coordinator], sleepers, 20_000);
  for (const sleeper of sleepers) sleeper.pause(9600);
  coordinator.room.start(null);
  lab.clock.run(8400);
  coordinator.transport.unload();
  lab.clock.run(1200);
  expect(others.map(({ room }) => room.phase)).toEqual(['match', 'match', 'match', 'lobby', 'lobby']);
  lab.clock.run(6500);
  expect(sleepers.map(({ room }) => room.match?.seat)).toEqual([4, 5]);
  expect(reached).toContain('sleeperSeesDefector');
  lab.settle();
});

test('to the referee, an evicted peer is no way round a broken link', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const [coordinator, player, outcast] = pages;
  // It keeps its links, but no join request gets out.
  lab.network.signallingOutages++;
  for (const link of outcast.transport.links) {
    const send = link.sendLossy.bind(link);
    link.sendLossy = (bytes) => unpack(bytes).type || send(bytes);
  }
  lab.cut([outcast], pages, 6500);
  lab.clock.run(7000);
  const news = listen(coordinator, 'member');
  reached.clear();
  lab.cut([coordinator], [player], 7000);
  lab.clock.run(6500);
  expect(news.map(([{ name }, what]) => [name, what])).toEqual([[player.name, 'lost']]);
  expect(reached).toContain('goBetweenDistrusted');
});

test('after three coordinators are lost in a row, followers who hold every command need no snapshot', () => {
  const { lab, pages } = runningMatch(6, CLEAN);
  const reasons = pages.slice(3).map(snapshotReasons);
  pages[0].transport.kill();
  lab.clock.after(4900, () => pages[1].transport.kill());
  pages[2].room.on(
    'change',
    () => pages[2].room.isCoordinator && lab.clock.after(1, () => pages[2].transport.kill()),
  );
  lab.clock.run(10_000);
  lab.settle();
  expect([pages[3].room.isCoordinator, reasons, stalledTicks(pages)]).toEqual([true, [[], [], []], 0]);
  expect(reached).toContain('followerHoldsBacklog');
});

test('on a long link, the second in line waits for news of the first one’s takeover', () => {
  const { lab, pages } = runningMatch(3, { link: { roundTripMs: 950, jitterMs: 0, lossPercent: 0 } });
  const second = watchForTakeover(pages[2]);
  // The first news is lost, so the next comes after the stagger alone would have run out.
  pages[1].room.on('member', () => lab.cut([pages[1]], [pages[2]], 150, false));
  pages[0].transport.kill();
  lab.settle();
  expect([pages[1].room.isCoordinator, second.tookOver]).toEqual([true, false]);
  expect(reached).toContain('successorWaitsForRoundTrip');
});

test('when two members take over at once, the later in line stands down with no snapshot', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const second = watchForTakeover(pages[2]);
  const reasons = pages.map(snapshotReasons);
  pages[1].room.on('member', () => lab.cut([pages[1]], [pages[2]], 700, false));
  pages[0].transport.kill();
  lab.settle();
  expect([pages[1].room.isCoordinator, second.tookOver, reasons]).toEqual([true, true, [[], [], []]]);
  expect(reached).toContain('twinStandsDown');
});

test('a coordinator that is heard but can confirm nothing is relieved, and the others lose no command', () => {
  const { lab, pages } = runningMatch(6, CLEAN);
  const [, ...healthy] = pages;
  const reasons = healthy.map(snapshotReasons);
  const humans = humansByTick(pages[2]);
  lab.network.access(0).down.thin(20, 25_000);
  lab.clock.run(25_000);
  lab.settle();
  expect([pages[1].room.isCoordinator, reasons.flat(), stalledTicks(pages)]).toEqual([true, [], 0]);
  expect(new Set([...humans.values()].map((mask) => mask >> 1))).toEqual(new Set([0b11111]));
  expect(reached).toContain('coordinatorRelieved');
  expect(reached).not.toContain('followerGoesAlone');
});

test('a successor whose own seat has long been filled keeps it', () => {
  const { lab, pages } = runningMatch(2, CLEAN);
  const humans = humansByTick(pages[1]);
  lab.network.access(1).up.thin(8, 5000);
  lab.clock.run(5000);
  pages[0].transport.kill();
  lab.clock.run(8000);
  lab.settle();
  expect([...humans.values()].filter((mask) => !(mask & 0b10))).toEqual([]);
  expect(reached).toContain('overdueFillEnds');
});

test('a newcomer whose snapshot is seconds old, because most players have crashed, takes another', () => {
  let reasons = [];
  // The snapshot has to come just before the room gives those players up.
  for (let waitMs = 6800; waitMs <= 7400 && !reached.has('newcomerOvertaken'); waitMs += 100) {
    const { lab, pages } = runningMatch(6, CLEAN);
    pages[0].transport.kill();
    lab.clock.run(3400);
    for (const page of pages.slice(3)) page.transport.kill();
    lab.clock.run(waitMs);
    reasons = snapshotReasons(lab.open());
    lab.clock.run(5000);
    lab.settle();
  }
  expect(reasons).toEqual(['join', 'rejoin']);
  expect(reached).toContain('newcomerOvertaken');
});

test('a peer whose window is about to fill plays on alone rather than stall', () => {
  const { lab, pages } = runningMatch(2, CLEAN);
  // Gaps that are each too short to give up on, with moments between that are too short to catch up in.
  for (const _ of [1, 2, 3]) {
    lab.network.access(1).down.thin(1, 4000);
    lab.clock.run(4000);
  }
  lab.settle();
  expect(stalledTicks(pages)).toBe(0);
  expect(reached).toContain('followerGoesAlone');
});

test('a successor goes on without the last commands of an ended span, if only the dead coordinator had them', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const [coordinator, successor, leaver] = pages;
  // The successor hears of the span's end, but gets no more commands from anyone.
  dropLossy(coordinator, successor, ({ type }) => type !== 'roomState');
  lab.cut([leaver], [successor], 1000);
  lab.clock.run(200);
  leaver.room.leave();
  lab.clock.run(300);
  coordinator.transport.kill();
  lab.settle();
  expect([successor.room.isCoordinator, stalledTicks(pages)]).toEqual([true, 0]);
  expect(reached).toContain('successorLacksCommands');
});

test('ticks that a twin confirmed before it stood down are not taken for a desync', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const [coordinator, successor, twin] = pages;
  const desyncs = listen(successor, 'desync');
  // The twin hears late of the takeover, and late again of the fill that undoes what it has confirmed.
  let heldUntilMs = 0;
  successor.room.on('change', () => {
    heldUntilMs = lab.clock.nowMs + 750;
  });
  dropLossy(successor, twin, ({ type }) => type === 'roomState' && lab.clock.nowMs < heldUntilMs);
  coordinator.transport.kill();
  lab.cut([successor], [twin], 600);
  lab.clock.run(3700);
  const deafness = vi.spyOn(successor.room.play.live.exchange, 'accept').mockImplementation(() => {});
  lab.clock.run(4500);
  deafness.mockRestore();
  lab.settle();
  expect(desyncs).toEqual([]);
  expect(reached).toContain('unsealedChecksumIgnored');
});

test('a coordinator does not stand down on late news of a twin that has died', () => {
  const { lab, pages } = runningMatch(3, { ...CLEAN, seed: 8 });
  const [leaver, twin, survivor] = pages;
  const humans = humansByTick(survivor);
  lab.cut([twin], [survivor], 4200, false);
  lab.clock.run(200);
  leaver.room.leave();
  lab.clock.run(1200);
  // The newcomer gets the twin's room state and no more, and passes it on when it reaches the survivor.
  lab.open().room.on('joined', () => twin.transport.kill());
  lab.clock.run(15_000);
  lab.settle();
  expect([...humans.values()].filter((mask) => !(mask & 0b100))).toEqual([]);
  expect(reached).toContain('silentTwinIgnored');
});

test('a player whose only way round a broken link is a newcomer takes a snapshot', () => {
  const { lab, pages } = runningMatch(2, { ...CLEAN, seed: 3 });
  const reasons = snapshotReasons(pages[1]);
  lab.cut([pages[0]], [pages[1]], 11_000);
  lab.clock.run(400);
  lab.open();
  lab.clock.run(11_000);
  lab.settle();
  expect(reasons).toEqual(['rejoin']);
  expect(reached).toContain('goBetweenTooNew');
});

test('a successor that is cut off gives up a player who has come back under another coordinator', () => {
  const { lab, pages } = runningMatch(4, { ...CLEAN, seed: 4 });
  pages[0].transport.kill();
  lab.clock.run(1700);
  pages[1].transport.kill();
  lab.clock.run(1100);
  lab.cut([pages[2]], pages, 12_000);
  lab.clock.run(8200);
  const returned = lab.reopen(pages[1]);
  lab.clock.run(3800);
  lab.settle();
  expect(returned.room.match.seat).toBe(1);
  expect(reached).toContain('successorLeavesLoyalists');
});

test('a player is back before the end of their old span is confirmed', () => {
  const { lab, pages } = runningMatch(6, CLEAN);
  const reasons = snapshotReasons(pages[3]);
  pages[0].transport.kill();
  lab.clock.run(4500);
  lab.cut([pages[3]], pages, 3200);
  // Two more crashes hold confirmation back.
  lab.clock.run(150);
  pages[2].transport.kill();
  lab.clock.run(1300);
  pages[5].transport.kill();
  lab.clock.run(8000);
  lab.settle();
  expect(reasons).toEqual(['rejoin']);
  expect(reached).toContain('earlierSpanEnded');
});

test('two successors who cannot hear each other merge, over 10 s after the crash that began it', () => {
  const { lab, pages } = runningMatch(5, CLEAN);
  const twin = watchForTakeover(pages[3]);
  pages[0].transport.kill();
  lab.clock.run(3700);
  pages[4].transport.kill();
  lab.clock.run(1300);
  lab.cut([pages[3]], pages, 3200);
  lab.clock.run(10_000);
  lab.settle();
  expect([twin.tookOver, pages[3].room.match.seat]).toEqual([true, 3]);
  expect(reached).toContain('crashNoticedLate');
});

test('a link to a stranger does not hurry a follower into taking over', () => {
  const { lab, pages } = runningMatch(4, { ...CLEAN, seed: 3 });
  const [coordinator, reloader, follower, crasher] = pages;
  const seen = watchForTakeover(follower);
  crasher.transport.kill();
  lab.clock.run(700);
  reloader.transport.kill();
  lab.clock.run(3500);
  lab.cut([coordinator], [follower], 3000);
  lab.clock.run(800);
  // The follower has not heard that the reloader is back, and the first news of it is lost.
  const stranger = lab.reopen(reloader);
  const isLinked = () => [...stranger.transport.links].some(({ peerId }) => peerId === follower.transport.id);
  lab.runUntil(() => (isLinked() ? null : 'no link'), 5000);
  const heldUntilMs = lab.clock.nowMs + 1000;
  dropLossy(stranger, follower, ({ type }) => type === 'roomState' && lab.clock.nowMs < heldUntilMs);
  lab.clock.run(5000);
  lab.settle();
  expect(seen.tookOver).toBe(false);
  expect(reached).toContain('strangerDoesNotHurry');
});

test('a coordinator does not stand down for the held-up packets of a twin that has died', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const [coordinator, twin, survivor] = pages;
  const humans = humansByTick(survivor);
  coordinator.transport.kill();
  lab.clock.run(4900);
  lab.network.access(twin.machine).darken(5900);
  lab.clock.run(800);
  twin.transport.kill();
  lab.clock.run(20_000);
  lab.settle();
  expect([...humans.values()].filter((mask) => !(mask & 0b100))).toEqual([]);
  expect(reached).toContain('silentTwinIgnored');
});

test('two take over if only one of them saw the next in line close its tab, and the later takes a snapshot', () => {
  const { lab, pages } = runningMatch(4, CLEAN);
  const reasons = [pages[2], pages[3]].map(snapshotReasons);
  pages[0].transport.kill();
  lab.clock.run(2200);
  lab.cut([pages[1]], [pages[2]], 8000);
  pages[1].transport.unload();
  lab.clock.run(8000);
  lab.settle();
  expect(reasons).toEqual([[], ['rejoin']]);
  expect(reached).toContain('twinAfterTwoLosses');
});

test('a peer that wakes far behind does not run its clock past the window', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const sleeper = pages[2];
  // It hears the others' clocks, and none of the commands that would let it confirm.
  const deafness = vi.spyOn(sleeper.room.play.live.exchange, 'accept').mockImplementation(() => {});
  lab.clock.run(6500);
  sleeper.pause(4000);
  lab.clock.run(4500);
  deafness.mockRestore();
  lab.settle();
  expect(stalledTicks(pages)).toBe(0);
  expect(reached).toContain('jumpStopsInWindow');
});
