// A browser with no WebRTC plays through the server's relay. Signalling then only tells the other end a link's id.

import type { Peer, PeerOptions, util as Util } from 'peerjs';
import { PULSE_MS } from './path.ts';
import { Registration } from './registration.ts';

class NoRouteError extends Error {
  constructor() {
    super('This browser has no WebRTC, or it is turned off, and the server has no relay to play through.');
    this.name = 'NoRouteError';
  }
}

/** What PeerJS makes of an offer in place of a connection, which would need WebRTC. */
class UnansweredOffer {
  readonly label: string;
  readonly serialization = 'raw';

  constructor(
    readonly peer: string,
    private readonly provider: { _removeConnection(connection: unknown): void },
    { label }: { label: string },
  ) {
    this.label = label;
  }

  handleMessage(): void {}

  close(): void {
    this.provider._removeConnection(this);
  }
}

export const SIGNALLING_ONLY = { serializers: { raw: UnansweredOffer } } as unknown as PeerOptions;

let hasWebRtc: boolean | undefined;

/** Whether data channels work here. If not, PeerJS is told that they do, or it would refuse to signal. */
export function checkWebRtc({ supports }: typeof Util): boolean {
  hasWebRtc ??= supports.data;
  supports.data = true;
  return hasWebRtc;
}

export function sendEmptyOffer(from: Peer, dst: string, label: string): void {
  const sdp = { type: 'offer', sdp: '' };
  const payload = { type: 'data', connectionId: label, label, sdp, reliable: true, serialization: 'raw' };
  from.socket.send({ type: 'OFFER', dst, payload });
}

/** Rejects if the server says that it has no relay. One that does not answer is left to the usual retries. */
export function requireRelay(id: string, createPeer: (id: string) => Peer): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setInterval(() => probe.pulse(), PULSE_MS);
    const probe = new Registration(id, createPeer, {
      onConnection: (connection) => connection.close(),
      onOutcome(outcome) {
        clearInterval(timer);
        probe.stop();
        if (outcome === 'claimed' && !probe.hasRelay) reject(new NoRouteError());
        else resolve();
      },
    });
    probe.pulse();
  });
}
