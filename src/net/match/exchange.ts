// Commands are pulled. Each packet says which spans' commands the sender wants from the receiver, and from which
// tick; each packet back carries what there is from that tick on. So one mechanism acknowledges, repeats
// after a loss, catches up after a snapshot, and forwards round a broken link.

import { QUIET_MS } from '../durations.ts';
import { NO_ACTIONS } from '../extras.ts';
import { TICK_MS } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { FULL_RATE } from '../link/send-rate.ts';
import type { Roster } from '../membership/roster.ts';
import type { CommandLog, Track } from '../rollback/command-log.ts';
import {
  type AttachedAction,
  bytesOfAction,
  type InputQueue,
  MAX_ACTION_BYTES,
} from '../rollback/input-queue.ts';
import type { LocalPlayers } from '../rollback/local-players.ts';
import { signed } from '../signed.ts';
import { readActions, writeActions } from '../wire/action-run.ts';
import { BitReader, BitWriter, MalformedMessage } from '../wire/bits.ts';
import { MAX_RUN_TICKS, readRun, writeRun } from '../wire/command-run.ts';
import { COUNTER_BITS, MAX_PACKET_BYTES } from '../wire/packet.ts';
import { Sources } from './sources.ts';

const COUNT_BITS = 7;
const MAX_WANTS = 16;
/** No run is begun past this, which keeps all but freak packets in one datagram. */
const RUN_BUDGET_BYTES = 700;
/** The overlap is left out if its actions take more than this. */
const OVERLAP_ACTION_BYTES = 200;
/** Full repeats go less often than the send rate says, if they would take more than 3 kB a second. */
const REPEAT_BYTES_PER_MS = 3;

/** What has gone to one peer. */
interface Sent {
  /** For each queue, the tick from which the next packet goes on. */
  readonly until: WeakMap<InputQueue, number>;
  repeatedAtMs: number;
  repeatBytes: number;
}

const writer = new BitWriter(MAX_PACKET_BYTES);

export class Exchange {
  private readonly deltas: Int32Array;
  private readonly command: Int32Array;
  private readonly sources: Sources;
  private readonly sent = new WeakMap<Peer, Sent>();

  constructor(
    private readonly roster: Roster,
    private readonly log: CommandLog,
    private readonly player: LocalPlayers,
    /** How many kinds of action the game has. */
    private readonly actionCount: number,
  ) {
    this.sources = new Sources(roster, log);
    this.deltas = new Int32Array(MAX_RUN_TICKS * log.fields.length);
    this.command = new Int32Array(log.fields.length);
  }

  /** Call before each round of packets. */
  chooseSources(): void {
    this.sources.choose((track) => this.player.owns(track));
  }

  /** The result is good until the next call. */
  write(peer: Peer): Uint8Array {
    let wants = 0;
    for (const track of this.log.tracks) {
      if (wants === MAX_WANTS || !this.wantsFrom(peer, track)) continue;
      wants++;
      writeHeader(track.span.id, track.queue.next);
    }
    writer.write(0, 1);
    if (!peer.isDark) this.writeRuns(peer);
    writer.write(0, 1);
    return writer.finish();
  }

  /** The wants of a packet that was overtaken are out of date, but its commands are as good as any. */
  read(peer: Peer, bytes: Uint8Array, isNewest: boolean, windowEnd: number): void {
    if (isNewest) peer.wants.length = 0;
    if (bytes.length === 0) return;
    const reader = new BitReader(bytes);
    for (let wants = 0; reader.read(1) === 1; wants++) {
      if (wants === MAX_WANTS) throw new MalformedMessage('too many wants');
      const id = reader.read(COUNTER_BITS);
      const tick = reader.read(COUNTER_BITS);
      if (isNewest) peer.wants.push(id, tick);
    }
    for (let runs = 0; reader.read(1) === 1; runs++) {
      const track = this.log.find(reader.read(COUNTER_BITS));
      const lowBits = reader.read(COUNTER_BITS);
      const from = track ? unwrap(lowBits, track.queue) : 0;
      const count = reader.read(COUNT_BITS);
      if (runs === MAX_WANTS || count > MAX_RUN_TICKS) throw new MalformedMessage('too many commands');
      readRun(reader, this.log.fields, count, this.deltas);
      const actions = this.actionCount > 0 ? readActions(reader, from, this.actionCount) : NO_ACTIONS;
      if (track) this.accept(peer, track, from, count, actions, windowEnd);
    }
  }

  private wantsFrom(peer: Peer, track: Track): boolean {
    return this.log.awaits(track) && !this.player.owns(track) && this.sources.shouldAsk(peer, track);
  }

  private writeRuns(peer: Peer): void {
    const { nowMs } = this.roster.time;
    const { roundMs, repeatMs } = this.roster.mesh.sendRate;
    const sent = this.sentTo(peer);
    // Behind a queue the commands are late and not lost, and a repeat would only lengthen it.
    const waitMs = Math.max(
      // A slowed link has few packets, and loses many.
      peer.pace.agreedMs(nowMs) > roundMs ? FULL_RATE.repeatMs : repeatMs,
      sent.repeatBytes / REPEAT_BYTES_PER_MS,
      peer.meter.overdueMs - QUIET_MS,
    );
    const isRepeat = peer.isWorking && nowMs - sent.repeatedAtMs >= waitMs;
    for (let at = 0; at < peer.wants.length && writer.byteLength < RUN_BUDGET_BYTES; at += 2) {
      const track = this.log.find(peer.wants[at]);
      if (track) this.serve(peer, track, peer.wants[at + 1], isRepeat);
    }
    if (!isRepeat) return;
    sent.repeatedAtMs = nowMs;
    sent.repeatBytes = writer.byteLength;
  }

  private serve(peer: Peer, { span, queue }: Track, wantedTick: number, isRepeat: boolean): void {
    const sent = this.sentTo(peer);
    const sentUntil = sent.until.get(queue) ?? 0;
    const overlapFrom = sentUntil - this.roster.mesh.sendRate.overlapTicks;
    const overlaps = endWithin(queue, overlapFrom, sentUntil + 1, OVERLAP_ACTION_BYTES) > sentUntil;
    const from = Math.max(unwrap(wantedTick, queue), isRepeat ? 0 : overlaps ? overlapFrom : sentUntil);
    const until = endWithin(queue, from, Math.min(queue.next, from + MAX_RUN_TICKS), MAX_ACTION_BYTES);
    if (until <= from || !queue.holds(from - 1)) return;
    writeHeader(span.id, from);
    writer.write(until - from, COUNT_BITS);
    writeRun(writer, queue, from, until - from);
    if (this.actionCount > 0) writeActions(writer, queue.actionsIn(from, until), from);
    // On a link with room, a backlog goes on from the end of a repeat, and does not wait for an answer to each.
    const startsOver =
      until < sentUntil && peer.isPrompt && peer.pace.agreedMs(this.roster.time.nowMs) < TICK_MS;
    sent.until.set(queue, startsOver ? until : Math.max(sentUntil, until));
  }

  private sentTo(peer: Peer): Sent {
    const known = this.sent.get(peer);
    if (known) return known;
    const sent = { until: new WeakMap(), repeatedAtMs: -Infinity, repeatBytes: 0 };
    this.sent.set(peer, sent);
    return sent;
  }

  private accept(
    peer: Peer,
    track: Track,
    from: number,
    count: number,
    actions: readonly AttachedAction[],
    windowEnd: number,
  ): void {
    const { span, queue } = track;
    const { mesh } = this.roster;
    const end = Math.min(from + count, span.end);
    if (end <= queue.next) return;
    if (!this.sources.maySend(peer, span.seat) || this.player.owns(track)) mesh.dropped.unauthorised++;
    else if (end > windowEnd + MAX_RUN_TICKS) mesh.dropped.future++;
    else if (from <= queue.next) this.append(queue, from, end, actions);
  }

  private append(
    queue: InputQueue,
    from: number,
    end: number,
    actions: readonly AttachedAction[] = NO_ACTIONS,
  ): void {
    const { command, deltas } = this;
    while (queue.next < end) {
      const row = (queue.next - from) * command.length;
      for (let field = 0; field < command.length; field++) {
        command[field] = queue.word(queue.next - 1, field) + deltas[row + field];
      }
      this.log.append(
        queue,
        command,
        actions.length > 0 ? actions.filter(({ tick }) => tick === queue.next) : actions,
      );
    }
  }
}

/** Where a run from `from` must end, if its actions may take `maxBytes`. It is `until` at the latest. */
function endWithin(queue: InputQueue, from: number, until: number, maxBytes: number): number {
  let room = maxBytes;
  for (const action of queue.actionsIn(from, until)) {
    room -= bytesOfAction(action);
    if (room < 0) return action.tick;
  }
  return until;
}

function writeHeader(spanId: number, tick: number): void {
  writer.write(1, 1);
  writer.write(spanId, COUNTER_BITS);
  writer.write(tick, COUNTER_BITS);
}

/** The tick nearest to the queue's end that has these low bits. */
function unwrap(lowBits: number, queue: InputQueue): number {
  return queue.next + signed(lowBits - queue.next, COUNTER_BITS);
}
