import { type Simulation, TICK_MS } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { LOST_MS, QUIET_MS, type Uptime } from '../link/uptime.ts';
import type { LocalPlayer } from './local-player.ts';
import type { RollbackSession } from './session.ts';
import { JUMP_TICKS, TickClock } from './time-sync.ts';

/** A second's worth. A device that is too slow falls behind instead of locking up. */
const MAX_TICKS_PER_UPDATE = 64;
const DEPTH_HISTORY_TICKS = 240;
/** No peer that is still in the match can be further ahead than this. */
const MAX_LEAD_TICKS = 150;

/** Runs a session's ticks as they fall due. It outlives each match, and keeps count for the statistics. */
export class TickLoop {
  readonly clock = new TickClock();
  rollbacks = 0;
  stalledTicks = 0;
  private readonly time: Uptime;
  private readonly player: LocalPlayer;
  private readonly depths = new Uint16Array(DEPTH_HISTORY_TICKS);
  private ticksRun = 0;
  private pendingDepth = 0;

  constructor(time: Uptime, player: LocalPlayer) {
    this.time = time;
    this.player = player;
  }

  /** One span of the loop: correct the past, predict the present, confirm what is settled. */
  run(session: RollbackSession<Simulation>, confirmLimit: number, isAlone: boolean): boolean {
    const startTick = session.tick;
    this.clock.run(this.time.nowMs, isAlone ? QUIET_MS : LOST_MS);
    this.player.readUntil(session.log, session.tick);
    this.countRollback(session.rollBack());

    const dueTick = Math.min(Math.floor(this.clock.ticks), startTick + MAX_TICKS_PER_UPDATE);
    while (session.tick < dueTick) {
      this.player.readUntil(session.log, session.tick + 1 + this.player.delay);
      if (!session.advance()) break;
      this.depths[this.ticksRun++ % DEPTH_HISTORY_TICKS] = this.pendingDepth;
      this.pendingDepth = 0;
    }
    const stalled = Math.max(0, dueTick - session.tick);
    this.stalledTicks += stalled;
    this.clock.ticks -= stalled;

    session.confirm(confirmLimit);
    return session.tick > startTick;
  }

  /** Sets the clock by a peer's reading, which is half a round trip old. */
  setFrom(peer: Peer | undefined, theirTicks: number): void {
    this.clock.set(theirTicks + (peer?.meter.roundTripMs ?? 0) / 2 / TICK_MS, this.time.nowMs);
  }

  /** Draws the clock toward a peer's. Returns false for a reading too far ahead to be believed. */
  compare({ meter }: Peer, theirTicks: number, mayJump: boolean): boolean {
    if (meter.bestRoundTripMs === Infinity) return true;
    const ours = this.clock.read(this.time.nowMs);
    const sureLead = theirTicks + meter.bestRoundTripMs / 2 / TICK_MS - ours;
    if (sureLead > MAX_LEAD_TICKS) return false;
    if (sureLead > JUMP_TICKS && mayJump) this.clock.set(ours + sureLead, this.time.nowMs);
    else this.clock.nudge(theirTicks + meter.roundTripMs / 2 / TICK_MS - ours);
    return true;
  }

  recentDepths(): number[] {
    return Array.from(this.depths, (_, age) => this.depths[(this.ticksRun + age) % DEPTH_HISTORY_TICKS]);
  }

  private countRollback(depth: number): void {
    if (depth > 0) this.rollbacks++;
    this.pendingDepth += depth;
  }
}
