import { Emitter } from './emitter.ts';
import { type Game, MAX_SEATS, type Simulation } from './game.ts';
import { Mesh } from './link/mesh.ts';
import type { Peer } from './link/peer.ts';
import { Uptime } from './link/uptime.ts';
import { Broadcast } from './match/broadcast.ts';
import { RoomMatch } from './match/match.ts';
import { Blobs } from './membership/blobs.ts';
import { Chat } from './membership/chat.ts';
import { cleanText } from './membership/clean-text.ts';
import { Coordinator } from './membership/coordinator.ts';
import { continues, hasLeftOffice, shouldTakeOver } from './membership/host-migration.ts';
import { createSecret, memberIdOf, randomId } from './membership/identity.ts';
import { Joiner } from './membership/joiner.ts';
import { announceMembers, describeMember } from './membership/members.ts';
import {
  coordinatorOf,
  isEvenSplit,
  isPresent,
  type MatchRecord,
  type RoomState,
  withConfigOf,
  yieldsTo,
} from './membership/room-state.ts';
import { Roster } from './membership/roster.ts';
import { Throttle } from './rate-limit.ts';
import { LocalPlayer } from './rollback/local-player.ts';
import { TickLoop } from './rollback/loop.ts';
import type { Transport } from './transport.ts';
import type { CloseReason, DesyncReport, RoomOptions } from './types.ts';
import { pack, unpack } from './wire/message-pack.ts';
import { type Control, MAX_NAME_LENGTH, type Message } from './wire/messages.ts';
import type { Packet } from './wire/packet.ts';

const UPKEEP_INTERVAL_MS = 100;

/** Wires the parts of a room together: it routes each message, and decides which room state to hold. */
export class Engine<S extends Simulation> {
  readonly events = new Emitter<S>();
  readonly roster: Roster;
  readonly joiner: Joiner;
  readonly coordinator = new Coordinator<S>(this);
  readonly player: LocalPlayer;
  readonly loop: TickLoop;
  readonly blobs: Blobs;
  readonly chat: Chat;
  readonly version: string;
  readonly spectate: boolean;
  readonly isReturning: boolean;
  name: string;
  secret: string;
  play: RoomMatch<S> | null = null;
  desyncs = 0;
  closeReason: CloseReason | null = null;
  private readonly options: RoomOptions<S>;
  private readonly broadcast: Broadcast;
  private readonly upkeep = new Throttle();
  /** When we last had reason to think that the room had gone on without us. */
  private doubtAtMs = -Infinity;
  private reassuredAtMs = -Infinity;

  readonly now = (): number => this.options.now();
  readonly random = (): number => this.options.random();

  constructor(transport: Transport, options: RoomOptions<S>) {
    this.options = options;
    this.version = options.version;
    this.spectate = options.spectate ?? false;
    this.isReturning = Boolean(options.secret);
    this.name = cleanText(options.name, MAX_NAME_LENGTH);
    this.secret = options.secret || createSecret(this.random);
    const time = new Uptime(this.now);
    const mesh = new Mesh(transport, time, this.random, {
      opened: (peer) => this.roster.identify(peer),
      message: (peer, message) =>
        message.type === 'packet' ? this.readPacket(peer, message) : this.route(peer, message),
    });
    this.roster = new Roster(mesh, time);
    this.joiner = new Joiner(this.roster, this);
    this.player = new LocalPlayer((command, tick) => options.readCommand(command, tick));
    this.loop = new TickLoop(time, this.player);
    this.broadcast = new Broadcast(this.roster, this.player);
    this.blobs = new Blobs(this.roster, (key) => options.provideBlob?.(key));
    this.chat = new Chat(this.roster, this.random, (from, text) =>
      this.events.emit('chat', describeMember(this.roster, from), text),
    );
  }

  found(): void {
    const id = memberIdOf(this.secret);
    const { name } = this;
    const peerId = this.roster.mesh.transport.id;
    this.adopt({
      roomKey: createSecret(this.random),
      epoch: 0,
      term: randomId(this.random),
      revision: 0,
      coordinator: id,
      stale: false,
      lostMatch: false,
      locked: false,
      seatCount: MAX_SEATS,
      settings: pack(null),
      configId: randomId(this.random),
      members: [{ id, peerId, visit: 0, name, seat: this.spectate ? null : 0, presence: 'present' }],
      match: null,
    });
  }

  update(): void {
    const { roster } = this;
    if (this.closeReason) return;
    roster.time.pulse();
    this.joiner.update();
    const ticked = roster.roomState !== null && (this.play?.update(roster.roomState) ?? false);
    if (this.closeReason) return;
    if (roster.roomState) this.govern(roster.roomState);
    if (this.upkeep.allows(roster.time.nowMs, UPKEEP_INTERVAL_MS)) {
      roster.mesh.maintain(this.wantedPeers());
      this.player.adaptDelay(roster.time.nowMs, roster.worstRoundTripMs());
    }
    this.broadcast.update(this.play, ticked);
    this.blobs.update(Boolean(roster.roomState?.match?.started));
    roster.mesh.flush();
  }

  adopt(next: RoomState, wasAdmitted = false): void {
    const previous = this.roster.roomState;
    this.roster.set(next);
    this.joiner.holdCode(this.roster.isCoordinator);
    const { play } = this;
    const isSameMatch =
      play && next.match?.id === play.record.id && (next.match.started || !play.record.started);
    if (!isSameMatch) this.endMatch();
    else if (next.match) play.follow(next.match, previous?.term !== next.term, wasAdmitted);

    if (!previous) this.events.emit('joined');
    else announceMembers(this.roster, this.events, previous);
    const wasAmended = isSameMatch && (next.match?.amendments ?? 0) > (previous?.match?.amendments ?? 0);
    if (wasAmended || (previous && wasAdmitted)) this.events.emit('merged', Boolean(wasAmended));
    // A listener may have closed the room, or started yet another match.
    const match = this.roster.roomState?.match;
    if (match && !this.play && !this.closeReason) this.load(match);
    this.events.emit('change');
  }

  reportDesync(report: DesyncReport): void {
    this.desyncs++;
    this.events.emit('desync', report);
  }

  close(reason: CloseReason, error?: unknown): void {
    if (this.closeReason) return;
    this.closeReason = reason;
    const { mesh } = this.roster;
    mesh.impairment = { lagMs: 0, lossPercent: 0 };
    for (const peer of mesh.peers) {
      peer.sendAttempt({ type: 'goodbye' });
      peer.sendReliably({ type: 'goodbye' });
    }
    mesh.close();
    this.blobs.close();
    this.endMatch();
    this.events.emit('closed', reason, error);
    this.events.emit('change');
  }

  private govern(roomState: RoomState): void {
    const { roster } = this;
    if (roster.isCoordinator) this.coordinator.update(roomState, this.isStale);
    else if (shouldTakeOver(roster, roomState, this.play)) {
      if (this.play?.holdsMatch === false) this.doubtAtMs = roster.time.nowMs;
      this.coordinator.takeOver(roomState, this.isStale);
    }
  }

  private get isStale(): boolean {
    return Math.max(this.doubtAtMs, this.roster.time.wokeAtMs) > this.reassuredAtMs;
  }

  /** Only the coordinator goes looking for those who are away. */
  private wantedPeers(): string[] {
    const { roomState, me, isCoordinator } = this.roster;
    const wanted = (roomState?.members ?? [])
      .filter(
        (member) => member !== me && (isPresent(member) || (isCoordinator && member.presence === 'away')),
      )
      .map((member) => member.peerId);
    return this.joiner.target === null ? wanted : [...wanted, this.joiner.target];
  }

  private readPacket(peer: Peer, packet: Packet): void {
    const isNewest = peer.meter.receive(packet);
    if (isNewest && packet.status) peer.status = packet.status;
    if (!this.roster.isWithUs(peer)) return;
    this.reassuredAtMs = Math.max(this.reassuredAtMs, peer.meter.deliveredAtMs);
    this.roster.hear(peer, isNewest ? packet.status : null);
    this.play?.readPacket(peer, packet, isNewest);
  }

  private route(peer: Peer, message: Control): void {
    const { dropped } = this.roster.mesh;
    if (!peer.mayAsk(message.type)) dropped.flood++;
    else if (message.type === 'roomState') this.consider(peer, message.roomState);
    else if (message.type === 'knock') this.answer(peer, message);
    else if (message.type === 'redirect') this.joiner.redirected(peer, message);
    else if (message.type === 'refusal') dropped.unauthorised += this.joiner.refused(peer, message) ? 0 : 1;
    else if (peer.member && isPresent(peer.member)) this.routeFromMember(peer, peer.member.id, message);
    else if (message.type !== 'goodbye') dropped.unauthorised++;
  }

  private routeFromMember(peer: Peer, memberId: string, message: Control): void {
    switch (message.type) {
      case 'rename':
      case 'chooseSeat':
      case 'goodbye':
        this.coordinator.grant(memberId, message);
        break;
      case 'chat':
        this.chat.receive(peer, message);
        break;
      case 'blobRequest':
      case 'blobChunk':
      case 'blobMissing':
        this.blobs.receive(peer, message);
        break;
      // A newcomer's request can overtake the status that says it is with us.
      case 'snapshotRequest':
        this.play?.receive(peer, message);
        break;
      case 'snapshot':
      case 'probe':
      case 'evidence':
        if (this.roster.isWithUs(peer)) this.play?.receive(peer, message);
    }
  }

  private answer(peer: Peer, knock: Message<'knock'>): void {
    const { roomState, isCoordinator } = this.roster;
    if (!roomState) return;
    if (!isCoordinator) peer.sendAttempt({ type: 'redirect', peerId: coordinatorOf(roomState).peerId });
    // Two coordinators that let each other in at the same moment would leave both parts without one.
    else if (!this.joiner.isKnocking) this.coordinator.answer(peer, knock);
  }

  /** Another peer's room state lets us in, carries ours on, or belongs to a rival part of the room. */
  private consider(peer: Peer, offered: RoomState): void {
    const { roster, joiner } = this;
    const ours = roster.roomState;
    const theirs = offered.configId === ours?.configId ? withConfigOf(offered, ours) : offered;
    if (theirs.settings.length === 0) return;
    const isFirstHand = coordinatorOf(theirs).peerId === peer.link.peerId;
    const isCurrent = peer.status?.term === theirs.term;
    if (isFirstHand && isCurrent && joiner.admits(theirs)) {
      joiner.entered();
      this.adopt(theirs, true);
    } else if (ours && !this.mayOffer(peer, ours, theirs)) roster.mesh.dropped.unauthorised++;
    else if (ours && isCurrent) {
      peer.related = true;
      if (continues(roster, ours, theirs, this.play)) this.adopt(theirs);
      else if (yieldsTo(this.standing(ours), theirs))
        joiner.yieldTo(theirs, peer, isEvenSplit(this.standing(ours), theirs));
    }
  }

  /** Our room state as a rival should see it. It is stale too if we slept through the loss of its author. */
  private standing(ours: RoomState): RoomState {
    const isOutOfTouch = this.isStale || this.play?.holdsMatch === false;
    return isOutOfTouch && hasLeftOffice(this.roster, ours) ? { ...ours, stale: true } : ours;
  }

  private mayOffer(peer: Peer, ours: RoomState, theirs: RoomState): boolean {
    if (theirs.roomKey !== ours.roomKey || peer.member?.presence === 'removed') return false;
    const isRevision = theirs.term === ours.term && theirs.revision > ours.revision;
    return !isRevision || this.roster.speaksForCoordinator(peer);
  }

  private load(record: MatchRecord): void {
    const play = new RoomMatch<S>(this, record);
    this.play = play;
    const failed = (error: unknown) => {
      if (this.play === play) this.close('load-failed', error);
    };
    const loaded = (game: Game<S>) => {
      if (this.play === play) play.loaded(game);
    };
    try {
      const game = this.options.loadGame(unpack(record.setup));
      if ('then' in game) game.then(loaded).catch(failed);
      else loaded(game);
    } catch (error) {
      failed(error);
    }
  }

  private endMatch(): void {
    const wasRunning = this.play?.view;
    this.play = null;
    if (wasRunning) this.events.emit('matchEnd');
  }
}
