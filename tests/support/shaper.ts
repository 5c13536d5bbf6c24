import { fileURLToPath } from 'node:url';
import type { Page } from 'puppeteer-core';
import type { Host } from './host.ts';

const PROGRAM = fileURLToPath(new URL('shaper-process.js', import.meta.url));

/** One player's link. A datagram crosses its sender's and then its receiver's. */
export interface ShapedLink {
  roundTripMs?: number;
  /** Either way, for each datagram. */
  jitterMs?: number;
  /** In each direction. */
  lossPercent?: number;
  /** With IP and UDP headers, behind a queue of 256 kB that all the player's connections share. */
  uplinkKbit?: number;
}

/** Runs in the page. A connection belongs to the page's player, unless it is given a `shapedAs` of its own. */
function divertCandidates(address: string, player: string) {
  const ask = (...request) => globalThis.askShaper(...request);
  const { prototype } = RTCPeerConnection;
  const { addIceCandidate, setLocalDescription, setRemoteDescription } = prototype;
  const isUdp = (line) => line.split(' ')[2]?.toLowerCase() === 'udp';
  const divert = async (line) => {
    const words = line.split(' ');
    words.splice(4, 2, address, await ask('standIn', Number(words[5])));
    return words.join(' ');
  };
  function claim({ candidate }) {
    if (candidate?.protocol === 'udp') ask('own', this.shapedAs ?? player, candidate.port);
  }
  Object.assign(prototype, {
    setLocalDescription(...details) {
      this.addEventListener('icecandidate', claim);
      return setLocalDescription.apply(this, details);
    },
    async addIceCandidate(init) {
      if (!init?.candidate) return addIceCandidate.call(this, init);
      const { candidate, sdpMid, sdpMLineIndex } = init;
      if (!isUdp(candidate)) return;
      return addIceCandidate.call(this, { candidate: await divert(candidate), sdpMid, sdpMLineIndex });
    },
    // Only trickled candidates are diverted. One in a description would be a way round the shaper.
    setRemoteDescription({ type, sdp }) {
      return setRemoteDescription.call(this, { type, sdp: sdp?.replace(/^a=candidate:.*\r\n/gm, '') });
    },
  });
}

/**
 * Delays, drops and queues WebRTC's datagrams below SCTP, between pages on one host. Every page must be
 * attached before it loads: `openPage(browser, url, { prepare: (page) => shaper.attach(page, 'guest') })`.
 */
export class Shaper {
  #host: Host;
  #url: string;

  private constructor(host: Host, url: string) {
    this.#host = host;
    this.#url = url;
  }

  static async start(host: Host): Promise<Shaper> {
    if (!host.isolated) throw new Error('Datagrams are only ever shaped inside a network namespace');
    const { match } = await host.start(process.execPath, [PROGRAM, host.address], /port (\d+)\./);
    return new Shaper(host, `http://127.0.0.1:${await host.forward(Number(match[1]))}/`);
  }

  async attach(page: Page, player: string): Promise<void> {
    await page.exposeFunction('askShaper', (...request) => this.#ask(...request));
    await page.evaluateOnNewDocument(divertCandidates, this.#host.address, player);
  }

  /** Replaces a player's link, which at first is perfect. */
  async set(player: string, link: ShapedLink): Promise<void> {
    await this.#ask('set', player, link);
  }

  /** Drops everything to and from a player for a while. Returns at once, with the time at which that ends. */
  cut(player: string, durationMs: number): Promise<number> {
    return this.#ask('cut', player, durationMs);
  }

  /** All that a player has sent so far, with IP and UDP headers. */
  sent(player: string): Promise<{ bytes: number; packets: number }> {
    return this.#ask('sent', player);
  }

  async #ask(...request) {
    return (await fetch(this.#url, { method: 'POST', body: JSON.stringify(request) })).json();
  }
}
