// Two ends of a link, on a model of WebRTC and of the relay that a test can break at will.
import { EventEmitter } from 'node:events';
import { PeerLink } from '../../../src/net/peerjs/link.ts';
import { PULSE_MS } from '../../../src/net/peerjs/path.ts';

const STEPS_PER_PULSE = 5;

/** As much of PeerJS's connection as a path uses. `carry` runs an event at the other end, if it gets there. */
function connection(carry) {
  const channel = (deliver) => ({
    readyState: 'connecting',
    bufferedAmount: 0,
    send: (data) => deliver(typeof data === 'string' ? data : data.slice().buffer),
    close: () => carry(true, (other) => other.emit('close')),
  });
  const lossy = channel((data) => carry(false, (other) => other.lossy.onmessage({ data })));
  const dataChannel = channel((data) => carry(true, (other) => other.emit('data', data)));
  const peerConnection = { createDataChannel: () => lossy, addEventListener() {}, getStats: async () => [] };
  const self = Object.assign(new EventEmitter(), {
    lossy,
    dataChannel,
    peerConnection,
    close: dataChannel.close,
  });
  return self.on('open', () => {
    lossy.readyState = dataChannel.readyState = 'open';
  });
}

export class LinkPair {
  /** Whether datagrams get through from each end, and whether the relay passes on the next frame. */
  udp = [true, true];
  relays = () => true;
  /** What each end has heard. */
  messages = [[], []];
  closes = [0, 0];
  failures = [];
  relayedFrames = 0;
  links;
  #relayListeners = [];
  /** Each is first in, first out, and may be held up. */
  #pipes = [];

  constructor({ hasRelay = true } = {}) {
    this.links = [0, 1].map((end) => {
      const pipe = this.#pipe(() => true);
      const send = (tag, payload) => {
        this.relayedFrames++;
        if (this.relays()) pipe.push(() => this.#relayListeners[1 - end]?.(tag, payload));
        return true;
      };
      const link = new PeerLink({
        ownId: `end${end}`,
        isCaller: end === 0,
        accepts: () => true,
        openRelay: (listener) => {
          this.#relayListeners[end] = listener;
          return hasRelay ? { bufferedBytes: 0, send } : undefined;
        },
        redial: (_, attempt) => this.offer(attempt),
        onSilent() {},
        onOpen() {},
        onFailure: () => this.failures.push(end),
        onEnd() {},
      });
      link.onMessage = (bytes) => this.messages[end].push(bytes);
      link.onClose = () => this.closes[end]++;
      return link;
    });
    this.offer(0);
  }

  /** A new WebRTC connection, which opens once datagrams get through both ways. */
  offer(attempt) {
    const works = () => this.udp[0] && this.udp[1] && !ends.isDead;
    const ends = [0, 1].map((end) => {
      const reliable = this.#pipe(works);
      const lossy = this.#pipe(() => true);
      reliable.push(() => ends[1 - end].emit('open'));
      return connection((isReliable, event) => {
        if (isReliable) reliable.push(() => event(ends[1 - end]));
        else if (this.udp[end] && !ends.isDead) lossy.push(() => event(ends[1 - end]));
      });
    });
    this.newest = ends;
    for (const end of [0, 1]) this.links[end].direct.add(ends[end], attempt);
  }

  get isRelayed() {
    return this.links.map(({ route }) => route === 'relayed');
  }

  run(durationMs, eachStep = () => {}) {
    for (let pulse = 0; pulse < durationMs / PULSE_MS; pulse++) {
      for (let step = 0; step < STEPS_PER_PULSE; step++) {
        eachStep();
        const due = this.#pipes.flatMap(({ events, flows }) => (flows() ? events.splice(0) : []));
        for (const event of due) event();
      }
      this.onPulse?.();
      for (const link of this.links) link.pulse();
    }
  }

  #pipe(flows) {
    const events = [];
    this.#pipes.push({ events, flows });
    return events;
  }
}
