// The bare transport on a page, with a record of all that it reports.
import { createPeerJsTransport } from '../../../src/net/peerjs/peerjs-transport.ts';
import { loadSiteConfig } from '../../../src/server/site-config.ts';

const code = new URLSearchParams(location.search).get('room') ?? '';
const refreshIceServers = async () => {
  seen.refreshes++;
  return window.freshIceServers;
};
const config = await loadSiteConfig(location.href);
const onSignalling = (state) => seen.signalling.push(state);
const transport = await createPeerJsTransport({ code, ...config, refreshIceServers, onSignalling });
const seen = { links: [], messages: [], claims: [], signalling: [], closes: 0, refreshes: 0 };

function keep(link) {
  seen.links.push(link);
  link.onMessage = (bytes) => seen.messages.push({ first: bytes[0], length: bytes.length });
  link.onClose = () => seen.closes++;
  return link.peerId;
}

/**
 * Sends on both channels 60 times a second, as a match does. `traffic` has how many reliable messages have gone
 * each way, whether all came in order, and the longest wait for a lossy one.
 */
function chatter() {
  const [link] = seen.links;
  const traffic = { sent: 0, received: 0, isInOrder: true, longestGapMs: 0, heardAtMs: performance.now() };
  link.onMessage = (bytes) => {
    if (bytes.length === 4)
      traffic.isInOrder &&= new Uint32Array(bytes.slice().buffer)[0] === traffic.received++;
    else {
      traffic.longestGapMs = Math.max(traffic.longestGapMs, performance.now() - traffic.heardAtMs);
      traffic.heardAtMs = performance.now();
    }
  };
  window.traffic = traffic;
  return () =>
    setInterval(() => {
      link.sendLossy(new Uint8Array(40));
      link.sendReliable(new Uint8Array(Uint32Array.of(traffic.sent++).buffer));
    }, 1000 / 60);
}

transport.listen(keep);

Object.assign(window, {
  transport,
  seen,
  chatter,
  claim: () => transport.claimCode((outcome) => seen.claims.push(outcome)),
  dial: (target) =>
    new Promise((resolve) =>
      transport.dial(target, (result) => resolve(typeof result === 'string' ? result : keep(result))),
    ),
});
