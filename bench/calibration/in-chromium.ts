import { setTimeout as sleep } from 'node:timers/promises';
import { type Host, launchBrowser, openPage } from '../../tests/support/index.ts';
import { Shaper } from '../../tests/support/shaper.ts';
import { BETWEEN_CUTS_MS, DRAIN_MS, drive, type End, type Outcome, type Trial } from './traffic.ts';

const LOSSY_CHANNEL = { ordered: false, maxRetransmits: 0 };

/** Runs in the page: two connections to each other, as ends that `drive` can use. */
async function connect(names: string[], lossyInit: RTCDataChannelInit): Promise<End[]> {
  const peers = names.map((shapedAs) =>
    Object.assign(new RTCPeerConnection({ iceServers: [] }), { shapedAs }),
  );
  const onArrival = new Map<number, () => void>();
  const opened: Promise<unknown>[] = [];
  let sent = 0;
  const send = (channel: RTCDataChannel, byteCount: number, deliver: () => void) => {
    const message = new DataView(new ArrayBuffer(byteCount));
    message.setUint32(0, ++sent);
    onArrival.set(sent, deliver);
    channel.send(message);
  };
  const ends = peers.map((peer, index): End => {
    const [reliable, lossy] = [{}, lossyInit].map((init, id) => {
      const channel = peer.createDataChannel(String(id), { ...init, negotiated: true, id });
      channel.onmessage = ({ data }) => onArrival.get(new DataView(data).getUint32(0))?.();
      opened.push(new Promise((resolve) => channel.addEventListener('open', resolve)));
      return channel;
    });
    peer.onicecandidate = ({ candidate }) => candidate && peers[1 - index].addIceCandidate(candidate);
    return {
      get bufferedBytes() {
        return reliable.bufferedAmount;
      },
      get lossyBufferedBytes() {
        return lossy.bufferedAmount;
      },
      sendReliable: (byteCount, deliver) => send(reliable, byteCount, deliver),
      sendLossy: (byteCount, deliver) => send(lossy, byteCount, deliver),
    };
  });
  for (const [index, peer] of peers.entries()) {
    await peer.setLocalDescription();
    await peers[1 - index].setRemoteDescription(peer.localDescription as RTCSessionDescription);
  }
  await Promise.all(opened);
  return ends;
}

/** Runs in the page. Its times are the shaper's too. */
function createClock() {
  return {
    get nowMs() {
      return performance.timeOrigin + performance.now();
    },
    after: (delayMs: number, action: () => void) => setTimeout(action, delayMs),
  };
}

/** A Chromium in a network namespace, in which each trial has a page of its own. */
export async function startChromium(host: Host) {
  const shaper = await Shaper.start(host);
  const browser = await launchBrowser(host);
  let trials = 0;

  async function run(trial: Trial, durationMs: number): Promise<Outcome> {
    const id = trials++;
    const [near, far] = [`near ${id}`, `far ${id}`];
    const page = await openPage(browser, 'data:text/html,', { prepare: (it) => shaper.attach(it, near) });
    // The handshake sees the delay, from which ICE sets its timers, but no loss.
    await shaper.set(near, { roundTripMs: trial.link.roundTripMs });
    const ends = await page.evaluateHandle(connect, [near, far], LOSSY_CHANNEL);
    const clock = await page.evaluateHandle(createClock);
    await shaper.set(near, trial.link);
    const before = await shaper.sent(near);
    const log = await page.evaluateHandle(drive, ends, clock, trial, durationMs);
    const endMs = await log.evaluate((it) => it.endMs);
    const cutEndsMs: number[] = [];
    while (trial.cutMs && Date.now() + trial.cutMs + BETWEEN_CUTS_MS < endMs) {
      await sleep(BETWEEN_CUTS_MS / 2);
      cutEndsMs.push(await shaper.cut(near, trial.cutMs));
      await sleep(trial.cutMs + BETWEEN_CUTS_MS / 2);
    }
    await sleep(endMs - Date.now());
    const after = await shaper.sent(near);
    await sleep(DRAIN_MS);
    const wire = { bytes: after.bytes - before.bytes, packets: after.packets - before.packets };
    const outcome = { ...(await log.jsonValue()), cutEndsMs, wire };
    await page.close();
    if (page.errors.length > 0) throw new Error(`${trial.name}: ${page.errors[0]}`);
    return outcome;
  }

  return { run, version: await browser.version() };
}
