import { type AnySimulation, TICK_MS } from '../net/game.ts';
import { check, range } from '../net/options.ts';
import { createRoom, joinRoom } from '../net/room.ts';
import type { Transport } from '../net/transport.ts';
import type { Room, RoomOptions } from '../net/types.ts';
import { checkLink } from './link-options.ts';
import { VirtualNetwork, type VirtualTransport } from './network.ts';
import type { LinkModel } from './path.ts';
import { Random } from './random.ts';
import { VirtualClock } from './virtual-clock.ts';

const QUIET_LINK = { roundTripMs: 20, jitterMs: 0, lossPercent: 0 };
const DURATION = range(0, 86_400_000);

export interface MemoryNetworkOptions {
  /** 20 ms with no jitter or loss, where it is left out. */
  readonly link?: Partial<LinkModel>;
  readonly seed?: number;
}

/** A room's options, of which only `loadGame` is needed. */
export type MemoryRoomOptions<S extends AnySimulation> = Partial<RoomOptions<S>> &
  Pick<RoomOptions<S>, 'loadGame'>;

/** One room code, and as many peers as are wanted. Time stands still until it is run. */
export interface MemoryNetwork {
  /** Each room is updated 60 times a second as the network runs. */
  createRoom<S extends AnySimulation>(options: MemoryRoomOptions<S>): Room<S>;
  joinRoom<S extends AnySimulation>(options: MemoryRoomOptions<S>): Room<S>;
  /** For code that makes and updates its own room, with this network's `now` and `random`. */
  createTransport(): Transport;
  now(): number;
  random(): number;
  run(durationMs: number): void;
  /** Runs until the condition holds, and lets promises settle on the way. Rejects after `limitMs`, 30 s by default. */
  runUntil(condition: () => unknown, limitMs?: number): Promise<void>;
  /** Drops every packet to and from a peer for a while. */
  cut(peer: Room<AnySimulation> | Transport, durationMs: number): void;
  /** Ends a peer without a word, as a killed tab does. */
  crash(peer: Room<AnySimulation> | Transport): void;
}

/** The lab's network with no checkers and no faults, for tests of a program's own lobby. */
export function createMemoryNetwork({ link, seed = 1 }: MemoryNetworkOptions = {}): MemoryNetwork {
  checkLink(link);
  const clock = new VirtualClock();
  const random = new Random(seed);
  const network = new VirtualNetwork(clock, random.fork(), { ...QUIET_LINK, ...link });
  const transports = new WeakMap<object, VirtualTransport>();
  const now = () => clock.nowMs;

  function createTransport(): VirtualTransport {
    const transport = network.createTransport(network.transports.size);
    transports.set(transport, transport);
    return transport;
  }

  function transportOf(peer: object): VirtualTransport {
    const transport = transports.get(peer);
    if (!transport) throw new RangeError('That is not a room or a transport of this network.');
    return transport;
  }

  function open<S extends AnySimulation>(enter: typeof createRoom, options: MemoryRoomOptions<S>): Room<S> {
    const transport = createTransport();
    const defaults = {
      version: 'test',
      name: `peer ${transport.machine}`,
      now,
      random: random.fork().next,
      readCommand() {},
    };
    const room = enter(transport, { ...defaults, ...options });
    const update = () => {
      if (transport.state === 'gone') return;
      clock.after(TICK_MS, update);
      room.update();
    };
    clock.after(0, update);
    transports.set(room, transport);
    return room;
  }

  return {
    createRoom: (options) => open(createRoom, options),
    joinRoom: (options) => open(joinRoom, options),
    createTransport,
    now,
    random: random.next,
    run(durationMs) {
      check({ durationMs }, { durationMs: DURATION });
      clock.run(durationMs);
    },
    async runUntil(condition, limitMs = 30_000) {
      check({ limitMs }, { limitMs: DURATION });
      for (const endMs = clock.nowMs + limitMs; !(await condition()); clock.run(TICK_MS)) {
        if (clock.nowMs >= endMs) throw new Error(`${condition} was still not so after ${limitMs} ms.`);
      }
    },
    cut(peer, durationMs) {
      check({ durationMs }, { durationMs: DURATION });
      const { machine } = transportOf(peer);
      const others = [...network.transports.values()].filter((other) => other.machine !== machine);
      const paths = others.flatMap((other) => [
        network.path(machine, other.machine),
        network.path(other.machine, machine),
      ]);
      for (const path of paths) path.cuts++;
      clock.after(durationMs, () => {
        for (const path of paths) path.cuts--;
      });
    },
    crash: (peer) => transportOf(peer).kill(),
  };
}
