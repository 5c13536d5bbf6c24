import { RateLimit } from '../net/rate-limit.ts';

// The limits on one address are set for a class of 40 behind one router, who all do the same thing at once.

/**
 * Three rooms each, at once. With 2,000 of a billion codes in use, an address that guesses at the steady rate
 * finds one in about 17 days.
 */
export const NEW_ROOMS = { burst: 120, perSecond: 1 / 3 };
/** A player has one, another on the relay, and a third as the host. This is enough for several classes. */
export const MAX_SOCKETS_PER_ADDRESS = 512;
/** Each starts with a full allowance of bytes, so one that is closed for flooding must not come straight back for ever. */
export const NEW_SOCKETS = { burst: 2 * MAX_SOCKETS_PER_ADDRESS, perSecond: 20 };
/** Five maps each at once, and then one each about every minute. */
export const MAP_DOWNLOADS = { burst: 200, perSecond: 2 / 3 };
export const MAX_DOWNLOADS_PER_ADDRESS = 48;
/** Each holds up to a megabyte of its map in memory, for as long as its reader takes. */
export const MAX_DOWNLOADS = 128;
/** Besides those that the address is still in. */
const REMEMBERED_ROOMS = 64;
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
    newSockets: new RateLimit(NEW_SOCKETS),
    newRooms: new RateLimit(NEW_ROOMS),
    /** The sockets that it has in each room, and the rooms that it left last. Coming back is no guess. */
    inUse: new Map<string, number>(),
    left: [] as string[],
  }));

  /**
   * The answer never depends on whether the room exists, so a refusal tells a guesser nothing.
   * The transport knows a refusal by its first words, "Too many".
   */
  admit(address: string, room: string, nowMs: number): Admission {
    const visitor = this.#visitors.see(address);
    if (visitor.sockets >= MAX_SOCKETS_PER_ADDRESS || !visitor.newSockets.allows(nowMs))
      return { refusal: 'Too many connections from your network.' };
    const { inUse } = visitor;
    if (!inUse.has(room) && !visitor.left.includes(room) && !visitor.newRooms.allows(nowMs))
      return { refusal: 'Too many room codes tried. Wait a minute.' };
    const count = (change: number) => {
      visitor.sockets += change;
      inUse.set(room, (inUse.get(room) ?? 0) + change);
      if (inUse.get(room) !== 0) return;
      inUse.delete(room);
      visitor.left = [room, ...visitor.left.filter((other) => other !== room)].slice(0, REMEMBERED_ROOMS);
    };
    count(1);
    return { release: () => count(-1) };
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
