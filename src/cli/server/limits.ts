import { RateLimit } from '../../net/rate-limit.ts';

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

/** A record for each address that was seen lately. */
class Visitors<Visitor> {
  /** Least recently seen first. */
  #byAddress = new Map<string, Visitor>();

  constructor(private readonly create: () => Visitor) {}

  see(address: string): Visitor {
    const visitor = this.#byAddress.get(address) ?? this.create();
    this.#byAddress.delete(address);
    this.#byAddress.set(address, visitor);
    if (this.#byAddress.size > REMEMBERED_ADDRESSES) {
      const [oldest] = this.#byAddress.keys();
      this.#byAddress.delete(oldest);
    }
    return visitor;
  }
}

export class SocketLimits {
  #visitors = new Visitors(() => ({
    sockets: 0,
    newRooms: new RateLimit(NEW_ROOMS),
    /** Coming back to one of these is no guess, and costs nothing. */
    rooms: [] as string[],
  }));

  /**
   * The answer never depends on whether the room exists, so a refusal tells a guesser nothing.
   * The transport knows a refusal by its first words, "Too many".
   */
  admit(address: string, room: string, nowMs: number): Admission {
    const visitor = this.#visitors.see(address);
    if (visitor.sockets >= MAX_SOCKETS_PER_ADDRESS)
      return { refusal: 'Too many connections from your network.' };
    if (!visitor.rooms.includes(room)) {
      if (!visitor.newRooms.allows(nowMs)) return { refusal: 'Too many room codes tried. Wait a minute.' };
      visitor.rooms = [room, ...visitor.rooms].slice(0, REMEMBERED_ROOMS);
    }
    visitor.sockets++;
    return { release: () => visitor.sockets-- };
  }
}

export class DownloadLimits {
  #visitors = new Visitors(() => ({ downloads: 0, newDownloads: new RateLimit(MAP_DOWNLOADS) }));
  #downloads = 0;

  admit(address: string, nowMs: number): Admission {
    const visitor = this.#visitors.see(address);
    if (this.#downloads >= MAX_DOWNLOADS)
      return { refusal: 'The server is busy sending maps. Wait a minute.' };
    if (visitor.downloads >= MAX_DOWNLOADS_PER_ADDRESS || !visitor.newDownloads.allows(nowMs))
      return { refusal: 'Too many map downloads from your network. Wait a minute.' };
    const count = (change: number) => {
      visitor.downloads += change;
      this.#downloads += change;
    };
    count(1);
    return { release: () => count(-1) };
  }
}
