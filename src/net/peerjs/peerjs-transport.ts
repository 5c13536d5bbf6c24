import type { DataConnection, Peer, PeerOptions } from 'peerjs';
import type { ClaimOutcome, DialFailure, DialTarget, Link, Transport } from '../transport.ts';
import { labelOf, parseLabel, randomLinkId, randomMemberId, roomId, roomOfId } from './ids.ts';
import { type LinkOwner, PeerLink } from './link.ts';
import { LOOPBACK } from './loopback.ts';
import { PULSE_MS } from './path.ts';
import { Registration, type RegistrationOutcome } from './registration.ts';
import { RelaySocket } from './relay-socket.ts';
import { addressOf, RELAY_FILE } from './relay-stream.ts';
import { startTicker } from './ticker.ts';
import { checkWebRtc, requireRelay, SIGNALLING_ONLY, sendEmptyOffer } from './without-webrtc.ts';

/** PeerJS's own heartbeat stalls in a hidden tab. Ours, on the pulse, replaces it. */
const NEVER_MS = 2 ** 31 - 1;
/** Well inside the hour that `coldsnap serve` gives a TURN credential. */
const ICE_REFRESH_MS = 10 * 60_000;
/** A full room needs eleven. The rest is for callers at the door, and for links on their way out. */
const MAX_LINKS = 64;

/** Whether newcomers can find the room: `code-held` means that the server still has the code down as another's. */
export type SignallingState = 'open' | 'unreachable' | 'full' | 'rate-limited' | 'code-held';

const SIGNALLING_STATES: Record<RegistrationOutcome, SignallingState> = {
  claimed: 'open',
  taken: 'code-held',
  full: 'full',
  'rate-limited': 'rate-limited',
  'signalling-unreachable': 'unreachable',
};

/** An `RTCIceServer`. It is spelt out so that the types need no DOM. */
export interface IceServer {
  urls: string | string[];
  username?: string;
  credential?: string;
}

export interface PeerJsOptions {
  /** The room's code: 1 to 32 letters and digits. */
  code: string;
  /** The http or https URL of a PeerJS server. */
  signalling: string;
  /** STUN and TURN servers. With none, peers on different networks need the relay of `coldsnap serve`. */
  iceServers: IceServer[];
  /** Asked every ten minutes, so that short-lived TURN credentials last as long as the room. */
  refreshIceServers?: () => Promise<IceServer[]>;
  /** Hears each change in how signalling stands. The transport keeps trying, whatever it is. */
  onSignalling?: (state: SignallingState) => void;
  /** Hears each call to the room's code while this peer holds it, whether or not the caller is let in. */
  onCaller?: () => void;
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

/** The id is there for a load balancer, which sends the relay's socket where the room's signalling goes. */
function relayUrl(signalling: string, id: string): string {
  const { origin, pathname } = new URL(signalling);
  return `${origin.replace(/^http/, 'ws')}${pathname.replace(/\/?$/, '/')}${RELAY_FILE}?id=${id}`;
}

class PeerJsTransport implements Transport {
  readonly id: string;
  #onLink: (link: Link) => void = () => {};
  #onCall: (peerId: string) => void = () => {};
  #own: Registration | undefined;
  /** The second, disposable Peer, whose id is the room's code. */
  #code: Registration | undefined;
  #outcomes: { own?: RegistrationOutcome; code?: RegistrationOutcome } = {};
  #signalling: SignallingState | undefined;
  #relay: RelaySocket;
  #dials = new Set<Dial>();
  /** By link id. */
  #links = new Map<number, PeerLink>();
  /** PeerJS reads this anew for each connection. */
  #rtcConfig: { iceServers: RTCIceServer[] };
  #iceRefreshDueMs = performance.now() + ICE_REFRESH_MS;
  #running = new AbortController();

  constructor(
    private readonly PeerClass: typeof Peer,
    private readonly options: PeerJsOptions,
    private readonly hasWebRtc: boolean,
  ) {
    this.id = randomMemberId(options.code);
    this.#rtcConfig = { iceServers: options.iceServers };
    this.#relay = new RelaySocket(relayUrl(options.signalling, this.id));
  }

  listen(onLink: (link: Link) => void, onCall: (peerId: string) => void = () => {}): void {
    this.#onCall = onCall;
    this.#onLink = onLink;
    this.#own = new Registration(this.id, this.createPeer, {
      onOutcome: (outcome) => {
        this.#report({ own: outcome });
        this.#resumeDials(outcome);
      },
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
    // A phone drops the sockets of a page that is not showing.
    document.addEventListener('visibilitychange', () => document.hidden || this.#verify(), { signal });
    addEventListener('online', this.#verify, { signal });
  }

  dial(target: DialTarget, done: Dial['done']): void {
    const dial = { id: target === 'code' ? roomId(this.options.code) : target.peerId, done };
    this.#dials.add(dial);
    queueMicrotask(() => this.#call(dial));
  }

  claimCode(report: (outcome: ClaimOutcome) => void): void {
    this.releaseCode();
    if (!this.#own) return;
    this.#code = new Registration(roomId(this.options.code), this.createPeer, {
      onOutcome: (outcome) => {
        this.#report({ code: outcome });
        report(outcome === 'full' ? 'signalling-unreachable' : outcome);
      },
      onConnection: (connection) => {
        this.#answer(connection);
        this.#onCall(connection.peer);
        this.options.onCaller?.();
      },
    });
    // Browsers open one socket to a server at a time. On a slow one, a new room waits only for this one.
    this.#code.pulse();
  }

  releaseCode(): void {
    this.#code?.stop();
    this.#code = undefined;
    this.#outcomes.code = undefined;
    queueMicrotask(() => this.#own && this.#report({}));
  }

  close(): void {
    this.releaseCode();
    this.#own?.stop();
    this.#own = undefined;
    this.#dials.clear();
    for (const link of this.#links.values()) link.close();
    this.#stopIfDone();
  }

  #onPageHide = (): void => {
    this.close();
    for (const link of this.#links.values()) link.end();
  };

  #verify = (): void => {
    this.#own?.verify();
    this.#code?.verify();
  };

  readonly createPeer = (id: string): Peer =>
    new this.PeerClass(id, {
      ...peerOptions(this.options, this.#rtcConfig),
      ...(!this.hasWebRtc && SIGNALLING_ONLY),
    });

  /** Closed links need the pulse and the relay until their last words are out. */
  #stopIfDone(): void {
    if (this.#own || this.#links.size > 0) return;
    this.#running.abort();
    this.#relay.close();
  }

  #pulse(): void {
    for (const link of this.#links.values()) link.pulse();
    if (this.#running.signal.aborted) return;
    this.#relay.pulse();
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

  #report(news: { own?: RegistrationOutcome; code?: RegistrationOutcome }): void {
    const { own, code } = Object.assign(this.#outcomes, news);
    const outcome = own && own !== 'claimed' ? own : (code ?? own);
    if (!outcome || SIGNALLING_STATES[outcome] === this.#signalling) return;
    this.#signalling = SIGNALLING_STATES[outcome];
    this.options.onSignalling?.(this.#signalling);
  }

  #call(dial: Dial): void {
    const { code } = this.options;
    if (!this.#dials.has(dial) || dial.link) return;
    if (roomOfId(dial.id) !== code) this.#finish(dial, 'not-found');
    else if (this.#links.size >= MAX_LINKS) this.#finish(dial, 'never-opened');
    else if (this.#own?.peer) {
      const linkId = randomLinkId();
      dial.link = this.#createLink(linkId, {
        isCaller: true,
        accepts: (peerId) => (dial.id === roomId(code) ? roomOfId(peerId) === code : peerId === dial.id),
        onOpen: (link) => this.#finish(dial, link),
        onFailure: (answered) => this.#finish(dial, this.#explainFailure(answered)),
      });
      if (this.hasWebRtc) this.#offer(dial.id, linkId, 0);
      else {
        sendEmptyOffer(this.#own.peer, dial.id, labelOf(linkId, 'relay'));
        dial.link.giveUpDirect();
      }
    }
  }

  #offer(peerId: string, linkId: number, attempt: number): void {
    if (!this.hasWebRtc) return;
    const label = labelOf(linkId, attempt);
    const connection = this.#own?.peer?.connect(peerId, { label, reliable: true, serialization: 'raw' });
    if (connection) this.#links.get(linkId)?.direct.add(connection, attempt);
  }

  #answer(connection: DataConnection): void {
    const label = parseLabel(connection.label);
    if (!label) {
      connection.close();
      return;
    }
    const { linkId, attempt, isRelayOnly } = label;
    const isExpected = connection.serialization === 'raw' && roomOfId(connection.peer) === this.options.code;
    const known = this.#links.get(linkId);
    let link = isExpected && known?.peerId === connection.peer ? known : undefined;
    if (isExpected && !known && attempt === 0 && this.#links.size < MAX_LINKS) {
      link = this.#createLink(linkId, {
        isCaller: false,
        accepts: (peerId) => peerId === connection.peer,
        onOpen: this.#onLink,
        onFailure: () => {},
      });
    }
    if (link && this.hasWebRtc && !isRelayOnly) link.direct.add(connection, attempt);
    else {
      connection.close();
      link?.giveUpDirect();
    }
  }

  #createLink(linkId: number, role: Pick<LinkOwner, 'isCaller' | 'accepts' | 'onOpen' | 'onFailure'>) {
    const address = addressOf(linkId, role.isCaller);
    const link = new PeerLink({
      ...role,
      ownId: this.id,
      openRelay: (listener) => (this.#hasRelay ? this.#relay.open(address, listener) : undefined),
      redial: (peerId, attempt) => this.#offer(peerId, linkId, attempt),
      onSilent: this.#verify,
      onEnd: () => {
        this.#relay.forget(address);
        this.#links.delete(linkId);
        this.#stopIfDone();
      },
    });
    this.#links.set(linkId, link);
    return link;
  }

  get #hasRelay(): boolean {
    return Boolean(this.#own?.hasRelay || this.#code?.hasRelay);
  }

  #explainFailure(answered: boolean): DialFailure {
    if (!answered) {
      // The offer may have gone into a dead socket of our own.
      this.#own?.verify();
      return this.#own?.peer ? 'no-answer' : 'signalling-unreachable';
    }
    const urls = this.#rtcConfig.iceServers.flatMap((server) => server.urls);
    return this.#hasRelay || urls.some((url) => /^turns?:/i.test(url)) ? 'never-opened' : 'relay-needed';
  }

  #resumeDials(outcome: RegistrationOutcome): void {
    if (outcome === 'claimed') {
      for (const dial of [...this.#dials]) this.#call(dial);
      // If our address has changed, the other ends cannot know when to try again.
      for (const link of this.#links.values()) link.redial();
    } else {
      const failure = outcome === 'rate-limited' ? outcome : 'signalling-unreachable';
      this.#failDials(failure, (dial) => !dial.link);
    }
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

/** A transport for one room, over WebRTC or else the server's relay. Rejects, with a message fit to show, where it cannot work. */
export async function createPeerJsTransport(options: PeerJsOptions): Promise<Transport> {
  if (roomOfId(roomId(options.code)) !== options.code)
    throw new Error('A room code is 1 to 32 letters and digits.');
  if (typeof document === 'undefined') throw new Error('Rooms over a network need a browser page.');
  if (!/^(http|ws)s?:\/\//i.test(options.signalling)) {
    throw new Error('The address of the signalling server must start with http: or https:.');
  }
  if (
    location.protocol === 'https:' &&
    /^(http|ws):/i.test(options.signalling) &&
    !LOOPBACK.test(new URL(options.signalling).hostname)
  ) {
    throw new Error('A page on https needs a signalling server on https.');
  }
  // Loaded on demand, so that the rest of the library runs in Node, and play without a network never needs it.
  const { Peer, util } = await import('peerjs');
  const hasWebRtc = checkWebRtc(util);
  const transport = new PeerJsTransport(Peer, options, hasWebRtc);
  // The browser refuses malformed ICE servers here, and not in the middle of a dial.
  if (hasWebRtc) new RTCPeerConnection({ iceServers: options.iceServers }).close();
  else await requireRelay(randomMemberId(options.code), transport.createPeer);
  return transport;
}
