import { setTimeout as sleep } from 'node:timers/promises';
import { launchBrowser } from './browser.ts';
import type { Host } from './host.ts';
import { createRoom, openUndrawnGame, startMatch, statusOf } from './players.ts';
import { type ShapedLink, Shaper } from './shaper.ts';
import { serveGame } from './site.ts';

const KEYS = ['w', 'a', 'w', 'd', 's'] as const;
const KEY_MS = 250;

/** Runs in the page, and looks at the match ten times a second. */
function watch(seats: number[]) {
  const seen = {
    looks: 0,
    withBot: 0,
    rewrites: 0,
    hostChanges: 0,
    mostUnconfirmedTicks: 0,
    deepestRollback: 0,
    longestPauseMs: 0,
  };
  let last = { tick: 0, checksum: null, saysHost: false, atMs: performance.now() };
  const timer = setInterval(() => {
    const { tick, confirmedTick, players, deepestRollback } = coldsnap.status();
    const saysHost = document.body.textContent.includes('You are the host now');
    seen.looks++;
    if (seats.some((seat) => players.find((player) => player.seat === seat)?.bot !== false)) seen.withBot++;
    // Only a snapshot can change a confirmed tick, and it forgets the checksums before it.
    if (last.checksum !== null && coldsnap.checksumAt(last.tick) !== last.checksum) seen.rewrites++;
    if (saysHost && !last.saysHost) seen.hostChanges++;
    seen.mostUnconfirmedTicks = Math.max(seen.mostUnconfirmedTicks, tick - confirmedTick);
    seen.deepestRollback = Math.max(seen.deepestRollback, deepestRollback);
    const atMs = performance.now();
    seen.longestPauseMs = Math.max(seen.longestPauseMs, atMs - last.atMs - 100);
    last = { atMs, tick: confirmedTick, checksum: coldsnap.checksumAt(confirmedTick), saysHost };
  }, 100);
  return () => {
    clearInterval(timer);
    return seen;
  };
}

/** Scripted players in Chromium. The datagrams of one, by default the last guest, are delayed and dropped below SCTP. */
export async function startShapedMatch(
  host: Host,
  delay: ShapedLink,
  { players = 2, weak = players - 1 } = {},
) {
  // The relay would carry the match round the fault.
  const [server, browser, shaper] = await Promise.all([
    serveGame(host, { flags: ['--no-relay'] }),
    launchBrowser(host),
    Shaper.start(host),
  ]);
  await shaper.set('weak', delay);
  const open = (url: string, index: number) =>
    openUndrawnGame(browser, url, {
      prepare: (page) => shaper.attach(page, index === weak ? 'weak' : `player ${index}`),
    });
  const pages = [await open(server.url, 0)];
  const code = await createRoom(pages[0]);
  while (pages.length < players) pages.push(await open(`${server.url}?room=${code}`, pages.length));
  await startMatch(pages);
  const seats = (await Promise.all(pages.map(statusOf))).map(({ seat }) => seat);

  /** Plays for a while, which may begin with a gap. Says the worst that any page saw. */
  async function play(durationMs: number, { gapMs = 0, lossPercent = 0 } = {}) {
    await shaper.set('weak', { ...delay, lossPercent });
    const watchers = await Promise.all(pages.map((page) => page.evaluateHandle(watch, seats)));
    const before = await shaper.sent('weak');
    const startMs = Date.now();
    if (gapMs > 0) await shaper.cut('weak', gapMs);
    for (let at = 0; Date.now() < startMs + durationMs; at++) {
      await Promise.all(pages.map((page) => page.keyboard.down(KEYS[at % KEYS.length])));
      await sleep(KEY_MS);
      await Promise.all(pages.map((page) => page.keyboard.up(KEYS[at % KEYS.length])));
    }
    const sentBytes = (await shaper.sent('weak')).bytes - before.bytes;
    const seconds = (Date.now() - startMs) / 1000;
    const seen = await Promise.all(watchers.map((watcher) => watcher.evaluate((stop) => stop())));
    const worst = (read) => Math.max(...seen.map(read));
    return {
      botShare: worst(({ withBot, looks }) => withBot / looks),
      rewrites: worst(({ rewrites }) => rewrites),
      hostChanges: worst(({ hostChanges }) => hostChanges),
      mostUnconfirmedTicks: worst(({ mostUnconfirmedTicks }) => mostUnconfirmedTicks),
      /** A page that a busy machine holds up is a second fault. */
      longestPauseMs: worst(({ longestPauseMs }) => longestPauseMs),
      /** Of those whose links are sound. */
      deepestRollback: Math.max(...seen.toSpliced(weak, 1).map(({ deepestRollback }) => deepestRollback)),
      wireBytesPerSecond: sentBytes / seconds,
    };
  }

  return { pages, play, version: await browser.version() };
}
