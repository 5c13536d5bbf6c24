// The bare transport on a page, with a record of all that it reports.
import { createPeerJsTransport } from '../../../src/net/peerjs/index.ts';
import { loadSiteConfig } from '../../../src/net/peerjs/site-config.ts';

const code = new URLSearchParams(location.search).get('room') ?? '';
const refreshIceServers = async () => {
  seen.refreshes++;
  return window.freshIceServers;
};
const config = await loadSiteConfig(location.href);
const transport = await createPeerJsTransport({ code, ...config, refreshIceServers });
const seen = { links: [], messages: [], claims: [], closes: 0, refreshes: 0 };

function keep(link) {
  seen.links.push(link);
  link.onMessage = (bytes) => seen.messages.push({ first: bytes[0], length: bytes.length });
  link.onClose = () => seen.closes++;
  return link.peerId;
}

transport.listen(keep);

Object.assign(window, {
  transport,
  seen,
  claim: () => transport.claimCode((outcome) => seen.claims.push(outcome)),
  dial: (target) =>
    new Promise((resolve) =>
      transport.dial(target, (result) => resolve(typeof result === 'string' ? result : keep(result))),
    ),
});
