// Several real rooms on the lab's network, whose clock is driven from frames. It touches no DOM.

import { checkLink } from '../lab/link-options.ts';
import { VirtualNetwork, type VirtualTransport } from '../lab/network.ts';
import { type LinkModel, REFERENCE_LINK } from '../lab/path.ts';
import { Random } from '../lab/random.ts';
import { VirtualClock } from '../lab/virtual-clock.ts';
import type { AnySimulation, Game } from '../net/game.ts';
import { MatchGame } from '../net/match-game.ts';
import { check, whole } from '../net/options.ts';
import { createRoom, joinRoom } from '../net/room.ts';
import type { Room } from '../net/types.ts';
import { handleOf } from './tick-history.ts';

export const MAX_PEERS = 4;
const NAMES = ['Ana', 'Ben', 'Cy', 'Dot'];
const UPDATE_MS = 4;
/** After a longer frame the page was hidden or stuck, and the room goes on from where it was. */
const LONGEST_FRAME_MS = 100;
/** How much of the lab's time the peers get to meet in, before the first frame. */
const MEETING_MS = 10_000;
/** Clocks are set by the round trips, so those are measured before the match starts. */
const MEASURING_MS = 3000;
/** Each link's own figures are added to this. */
const PERFECT_LINK = { roundTripMs: 0, jitterMs: 0, lossPercent: 0 };

export interface LabRoomOptions<S extends AnySimulation> {
  readonly game: Game<S>;
  readonly peers?: number;
  readonly names?: readonly string[];
  /** By seat, the peer that starts in it. By default they sit in order. */
  readonly seats?: readonly number[];
  readonly link?: Partial<LinkModel>;
  readonly setup?: unknown;
  readonly seed?: number;
  readCommand(peer: LabPeer<S>, command: Int32Array, tick: number, local: number): void;
  /** Hears of each room as it is opened, and so again after a reload. */
  onRoom?(room: Room<S>, peer: number): void;
}

/** One page load. A reload puts another in its place. */
export interface LabPeer<S extends AnySimulation> {
  readonly index: number;
  readonly name: string;
  readonly room: Room<S>;
  readonly transport: VirtualTransport;
  readonly isFounder: boolean;
}

const isRunning = ({ transport }: { transport: VirtualTransport }) => transport.state === 'running';

/** Both directions between two peers. */
export class LabLink {
  isCut = false;
  private figures: LinkModel = PERFECT_LINK;

  constructor(
    private readonly network: VirtualNetwork,
    readonly ends: readonly [number, number],
  ) {}

  get model(): LinkModel {
    return this.figures;
  }

  change(changes: Partial<LinkModel>): void {
    checkLink(changes);
    this.figures = { ...this.figures, ...changes };
    const { roundTripMs, jitterMs, lossPercent } = this.figures;
    for (const path of this.paths) {
      path.extraDelayMs = roundTripMs / 2 - jitterMs;
      path.extraJitterMs = 2 * jitterMs;
      path.extraLossPercent = lossPercent;
    }
  }

  setCut(isCut: boolean): void {
    this.isCut = isCut;
    for (const path of this.paths) path.cuts = Number(isCut);
  }

  private get paths() {
    const [a, b] = this.ends;
    return [this.network.path(a, b), this.network.path(b, a)];
  }
}

export class LabRoom<S extends AnySimulation> {
  readonly peers: LabPeer<S>[] = [];
  readonly links: LabLink[] = [];
  readonly clock = new VirtualClock();
  isPaused = false;
  /** The lab's seconds in a real one. */
  speed = 1;
  private readonly random: Random;
  private readonly network: VirtualNetwork;
  private readonly game: MatchGame<S>;
  private hasMet = false;

  constructor(private readonly options: LabRoomOptions<S>) {
    const { peers = 2, seed = 1, link } = options;
    check({ peers }, { peers: whole(2, MAX_PEERS) });
    checkLink(link);
    this.game = MatchGame.of(options.game);
    this.random = new Random(seed);
    this.network = new VirtualNetwork(this.clock, this.random.fork(), PERFECT_LINK);
    // One at a time, so that seats are in the peers' order. On perfect links, so that a bad one cannot delay the start.
    while (this.peers.length < peers) {
      const { room } = this.add(PERFECT_LINK);
      this.runUntil(() => room.phase !== 'connecting', MEETING_MS);
    }
    for (const each of this.links) each.change({ ...REFERENCE_LINK, ...link });
    this.clock.run(MEASURING_MS);
    this.hasMet = true;
    const seats = options.seats?.map((index) => this.peers[index].room.me?.id ?? null);
    this.peers[0].room.start(options.setup ?? null, { seats });
  }

  /** The peer that leads, if one does. */
  get leader(): LabPeer<S> | undefined {
    return this.peers.find((peer) => isRunning(peer) && handleOf(peer.room).roster.isLeader);
  }

  /** False for a peer that has crashed. */
  isUp(index: number): boolean {
    return isRunning(this.peers[index]);
  }

  /** Lets a frame's time pass, unless the room is paused. `shouldPause` is asked after each update of the rooms. */
  advance(elapsedMs: number, shouldPause: () => boolean = () => false): void {
    if (this.isPaused) return;
    this.isPaused = this.runUntil(shouldPause, Math.min(elapsedMs, LONGEST_FRAME_MS) * this.speed);
  }

  /** Pauses, and runs until the first peer that is playing has made one more tick. */
  step(): void {
    const match = this.peers.find((peer) => isRunning(peer) && peer.room.match)?.room.match;
    const tick = match?.tick;
    this.isPaused = true;
    this.runUntil(() => match?.tick !== tick, 2 * this.game.tickMs);
  }

  add(link = this.options.link): LabPeer<S> {
    const index = this.peers.length;
    check({ peers: index + 1 }, { peers: whole(1, MAX_PEERS) });
    for (const other of this.peers) {
      const added = new LabLink(this.network, [other.index, index]);
      added.change({ ...REFERENCE_LINK, ...link });
      this.links.push(added);
    }
    return this.open(index);
  }

  linksOf(index: number): LabLink[] {
    return this.links.filter(({ ends }) => ends.includes(index));
  }

  /** The peer stops dead and tells nobody. Only signalling notices, since its socket closes. */
  crash(index: number): void {
    const { transport } = this.peers[index];
    transport.kill();
    transport.releaseCode();
  }

  /** The peer comes back with nothing but its secret, as a reloaded tab does. */
  reload(index: number): void {
    const { transport, room } = this.peers[index];
    transport.unload();
    this.open(index, room.secret);
  }

  private open(index: number, secret?: string): LabPeer<S> {
    const { options, clock } = this;
    const transport = this.network.createTransport(index);
    const name = (options.names ?? NAMES)[index];
    const isFounder = !this.peers.some((peer) => isRunning(peer) && (peer.isFounder || peer.room.me));
    const room = (isFounder ? createRoom : joinRoom)(transport, {
      version: 'playground',
      name,
      secret,
      seats: this.game.seats,
      now: () => clock.nowMs,
      random: this.random.fork().next,
      loadGame: () => options.game,
      readCommand: (command, tick, local) => options.readCommand(peer, command, tick, local),
      keepTrying: () => true,
    });
    const peer = { index, name, room, transport, isFounder };
    this.peers[index] = peer;
    room.on('change', () => this.hasMet && room.phase === 'lobby' && room.start(options.setup ?? null));
    const update = () => {
      if (!isRunning(peer)) return;
      clock.after(UPDATE_MS, update);
      room.update();
    };
    clock.after(0, update);
    options.onRoom?.(room, index);
    return peer;
  }

  /** Returns whether the condition came true. */
  private runUntil(condition: () => boolean, limitMs: number): boolean {
    for (let leftMs = limitMs; leftMs > 0; leftMs -= UPDATE_MS) {
      this.clock.run(Math.min(leftMs, UPDATE_MS));
      if (condition()) return true;
    }
    return false;
  }
}
