import type { DataConnection, Peer, PeerOptions } from 'peerjs';
import type { ClaimOutcome, DialFailure, DialTarget, Link, Transport } from '../transport.ts';
import { randomMemberId, roomId, roomOfId } from './ids.ts';
import { type Opening, PeerLink } from './link.ts';
import { reachOf } from './reach.ts';
import { Registration } from './registration.ts';
import { startTicker } from './ticker.ts';

const PULSE_MS = 1000;
/** PeerJS's own heartbeat stalls in a hidden tab. Ours, on the pulse, replaces it. */
const NEVER_MS = 2 ** 31 - 1;
/** Well inside the hour that `coldsnap serve` gives a TURN credential. */
const ICE_REFRESH_MS = 10 * 60_000;
/** A full room needs eleven. The rest is for callers at the door, and for links on their way out. */
const MAX_CONNECTIONS = 64;

export interface PeerJsOptions {
  /** The room's code: 1 to 32 letters and digits. */
  code: string;
  /** The http or https URL of a PeerJS server. */
  signalling: string;
  /** STUN and TURN servers. With none, only peers on one network connect. */
  iceServers: RTCIceServer[];
  /** Asked every ten minutes, so that short-lived TURN credentials last as long as the room. */
  refreshIceServers?: () => Promise<RTCIceServer[]>;
}

interface Dial {
  id: string;
  done(result: Link | DialFailure): void;
  /** Absent while the dial waits for signalling. */
  link?: PeerLink;
}

/** Every default that names a public host is replaced. */
function peerOptions({ signalling }: PeerJsOptions, config: RTCConfiguration): PeerOptions {
  const { hostname, port, pathname, protocol } = new URL(signalling);
  const secure = protocol === 'https:' || protocol === 'wss:';
  return {
    host: hostname,
    port: Number(port) || (secure ? 443 : 80),
    path: pathname,
    secure,
    config,
    pingInterval: NEVER_MS,
  };
}

class PeerJsTransport implements Transport {
  readonly id: string;
  #onLink: (link: Link) => void = () => {};
  #own: Registration | undefined;
  /** The second, disposable Peer, whose id is the room's code. */
  #code: Registration | undefined;
  #dials = new Set<Dial>();
  #links = new Set<PeerLink>();
  /** PeerJS reads this anew for each connection. */
  #rtcConfig: { iceServers: RTCIceServer[] };
  #iceRefreshDueMs = performance.now() + ICE_REFRESH_MS;
  #running = new AbortController();
  #onPageHide = () => {
    const links = [...this.#links];
    this.close();
    for (const link of links) link.end();
  };

  constructor(
    private readonly PeerClass: typeof Peer,
    private readonly options: PeerJsOptions,
  ) {
    this.id = randomMemberId(options.code);
    this.#rtcConfig = { iceServers: options.iceServers };
  }

  listen(onLink: (link: Link) => void): void {
    this.#onLink = onLink;
    this.#own = new Registration(() => this.#createPeer(this.id), {
      onOutcome: (outcome) => this.#resumeDials(outcome),
      onConnection: (connection) => this.#answer(connection),
      onUnavailable: (id) => this.#failDials('not-found', (dial) => dial.id === id),
    });
    const { signal } = this.#running;
    startTicker(
      signal,
      () => this.#pulse(),
      () => PULSE_MS,
    );
    // Without this, the others learn of a closed tab only from its silence.
    addEventListener('pagehide', this.#onPageHide, { signal });
  }

  dial(target: DialTarget, done: Dial['done']): void {
    const dial = { id: target === 'code' ? roomId(this.options.code) : target.peerId, done };
    this.#dials.add(dial);
    queueMicrotask(() => this.#call(dial));
  }

  claimCode(report: (outcome: ClaimOutcome) => void): void {
    this.releaseCode();
    if (!this.#own) return;
    this.#code = new Registration(() => this.#createPeer(roomId(this.options.code)), {
      onOutcome: report,
      onConnection: (connection) => this.#answer(connection),
    });
  }

  releaseCode(): void {
    this.#code?.stop();
    this.#code = undefined;
  }

  close(): void {
    this.#running.abort();
    this.releaseCode();
    this.#own?.stop();
    this.#own = undefined;
    this.#dials.clear();
    for (const link of this.#links) link.close();
  }

  #createPeer(id: string): Peer {
    return new this.PeerClass(id, peerOptions(this.options, this.#rtcConfig));
  }

  #pulse(): void {
    this.#own?.pulse();
    this.#code?.pulse();
    if (performance.now() < this.#iceRefreshDueMs) return;
    this.#iceRefreshDueMs = performance.now() + ICE_REFRESH_MS;
    this.options.refreshIceServers?.().then(
      (iceServers) => Object.assign(this.#rtcConfig, { iceServers }),
      // The credentials in hand outlast several more tries.
      () => {},
    );
  }

  #call(dial: Dial): void {
    const { code } = this.options;
    const peer = this.#own?.peer;
    if (!this.#dials.has(dial) || dial.link) return;
    if (roomOfId(dial.id) !== code) this.#finish(dial, 'not-found');
    else if (this.#links.size >= MAX_CONNECTIONS) this.#finish(dial, 'never-opened');
    else if (peer) {
      dial.link = this.#track(peer.connect(dial.id, { reliable: true, serialization: 'raw' }), {
        isCaller: true,
        accepts: (peerId) => (dial.id === roomId(code) ? roomOfId(peerId) === code : peerId === dial.id),
        onOpen: (link) => this.#finish(dial, link),
        onFailure: (answered) => this.#finish(dial, this.#explainFailure(answered)),
      });
    }
  }

  #answer(connection: DataConnection): void {
    const expected = connection.serialization === 'raw' && roomOfId(connection.peer) === this.options.code;
    if (!expected || this.#links.size >= MAX_CONNECTIONS) {
      connection.close();
      return;
    }
    this.#track(connection, {
      isCaller: false,
      accepts: (peerId) => peerId === connection.peer,
      onOpen: this.#onLink,
      onFailure: () => {},
    });
  }

  #track(connection: DataConnection, opening: Omit<Opening, 'ownId' | 'onEnd'>): PeerLink {
    const link = new PeerLink(connection, {
      ...opening,
      ownId: this.id,
      onEnd: () => this.#links.delete(link),
    });
    this.#links.add(link);
    return link;
  }

  #explainFailure(answered: boolean): DialFailure {
    if (!answered) return this.#own?.peer ? 'never-opened' : 'signalling-unreachable';
    const urls = this.#rtcConfig.iceServers.flatMap((server) => server.urls);
    return urls.some((url) => /^turns?:/i.test(url)) ? 'never-opened' : 'relay-needed';
  }

  #resumeDials(outcome: ClaimOutcome): void {
    if (outcome === 'claimed') for (const dial of [...this.#dials]) this.#call(dial);
    else this.#failDials(outcome === 'taken' ? 'signalling-unreachable' : outcome, (dial) => !dial.link);
  }

  #failDials(failure: DialFailure, matches: (dial: Dial) => boolean): void {
    for (const dial of [...this.#dials].filter(matches)) {
      dial.link?.close();
      this.#finish(dial, failure);
    }
  }

  #finish(dial: Dial, result: Link | DialFailure): void {
    if (this.#dials.delete(dial)) dial.done(result);
  }
}

/** A transport for one room, over WebRTC. Rejects, with a message fit to show, where it cannot work. */
export async function createPeerJsTransport(options: PeerJsOptions): Promise<Transport> {
  if (roomOfId(roomId(options.code)) !== options.code)
    throw new Error('A room code is 1 to 32 letters and digits.');
  if (typeof RTCPeerConnection === 'undefined')
    throw new Error('This browser has no WebRTC, or it is turned off.');
  if (!/^(http|ws)s?:\/\//i.test(options.signalling)) {
    throw new Error('The address of the signalling server must start with http: or https:.');
  }
  if (
    location.protocol === 'https:' &&
    /^(http|ws):/i.test(options.signalling) &&
    reachOf(options.signalling) !== 'computer'
  ) {
    throw new Error('A page on https needs a signalling server on https.');
  }
  // The browser refuses malformed ICE servers here, and not in the middle of a dial.
  new RTCPeerConnection({ iceServers: options.iceServers }).close();
  // Loaded on demand, so that the rest of the library runs in Node, and play without a network never needs it.
  const { Peer } = await import('peerjs');
  return new PeerJsTransport(Peer, options);
}
