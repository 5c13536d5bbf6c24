import type { IncomingMessage } from 'node:http';
import { isIPv6 } from 'node:net';

/** A token bucket. */
export class Allowance {
  #left: number;
  #countedAtMs: number;

  constructor(
    private readonly rate: { burst: number; perSecond: number },
    nowMs: number,
  ) {
    this.#left = rate.burst;
    this.#countedAtMs = nowMs;
  }

  spend(amount: number, nowMs: number): boolean {
    const earned = ((nowMs - this.#countedAtMs) / 1000) * this.rate.perSecond;
    this.#left = Math.min(this.rate.burst, this.#left + earned);
    this.#countedAtMs = nowMs;
    if (amount > this.#left) return false;
    this.#left -= amount;
    return true;
  }
}

/** With 2,000 of a billion codes in use, an address that guesses at this rate finds one in about 18 days. */
export const NEW_ROOMS = { burst: 30, perSecond: 1 / 3 };
/** Enough for a school or a LAN party behind one router. */
export const MAX_SOCKETS_PER_ADDRESS = 256;
/** Usually only a room's host downloads a map, and passes it on. */
export const MAP_DOWNLOADS = { burst: 30, perSecond: 1 / 10 };
export const MAX_DOWNLOADS_PER_ADDRESS = 8;
/** Each holds one file of its map in memory, for as long as its reader takes. */
export const MAX_DOWNLOADS = 64;
const REMEMBERED_ROOMS = 32;
const REMEMBERED_ADDRESSES = 50_000;

type Admission = { release(): void } | { refusal: string };

interface Visitor {
  sockets: number;
  newRooms: Allowance;
  /** Coming back to one of these is no guess, and costs nothing. */
  rooms: string[];
  downloads: number;
  newDownloads: Allowance;
}

/** What each network address has been doing, and whether it may do more. */
export class Visitors {
  /** Least recently seen first. */
  #byAddress = new Map<string, Visitor>();
  #downloads = 0;

  /** The answer never depends on whether the room exists, so a refusal tells a guesser nothing. */
  admitSocket(address: string, room: string, nowMs: number): Admission {
    const visitor = this.#see(address, nowMs);
    if (visitor.sockets >= MAX_SOCKETS_PER_ADDRESS)
      return { refusal: 'Too many connections from your network.' };
    if (!visitor.rooms.includes(room)) {
      if (!visitor.newRooms.spend(1, nowMs)) return { refusal: 'Too many room codes tried. Wait a minute.' };
      visitor.rooms = [room, ...visitor.rooms].slice(0, REMEMBERED_ROOMS);
    }
    visitor.sockets++;
    return { release: () => visitor.sockets-- };
  }

  admitDownload(address: string, nowMs: number): Admission {
    const visitor = this.#see(address, nowMs);
    if (this.#downloads >= MAX_DOWNLOADS)
      return { refusal: 'The server is busy sending maps. Wait a minute.' };
    if (visitor.downloads >= MAX_DOWNLOADS_PER_ADDRESS || !visitor.newDownloads.spend(1, nowMs))
      return { refusal: 'Too many map downloads from your network. Wait a minute.' };
    const count = (change: number) => {
      visitor.downloads += change;
      this.#downloads += change;
    };
    count(1);
    return { release: () => count(-1) };
  }

  #see(address: string, nowMs: number): Visitor {
    const visitor = this.#byAddress.get(address) ?? {
      sockets: 0,
      newRooms: new Allowance(NEW_ROOMS, nowMs),
      rooms: [],
      downloads: 0,
      newDownloads: new Allowance(MAP_DOWNLOADS, nowMs),
    };
    this.#byAddress.delete(address);
    this.#byAddress.set(address, visitor);
    if (this.#byAddress.size > REMEMBERED_ADDRESSES) {
      const [oldest] = this.#byAddress.keys();
      this.#byAddress.delete(oldest);
    }
    return visitor;
  }
}

/** A home has a whole /64 of IPv6 addresses, so those count as one. */
function networkOf(address: string): string {
  const ipv4 = /\d+\.\d+\.\d+\.\d+/.exec(address);
  if (ipv4 || !isIPv6(address)) return ipv4?.[0] ?? 'unknown';
  const [head, tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16))
    .join(':');
}

/** Only the last entry of X-Forwarded-For is the proxy's own word; a client can write the others. */
export function visitorAddress(request: IncomingMessage, trustProxy: boolean): string {
  const forwarded = trustProxy ? String(request.headers['x-forwarded-for'] ?? '') : '';
  return networkOf(forwarded.split(',').at(-1)?.trim() || (request.socket.remoteAddress ?? ''));
}
