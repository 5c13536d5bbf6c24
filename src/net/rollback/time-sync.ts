import { AWAY_MS, MAX_ROUND_TRIP_MS } from '../durations.ts';
import { TICK_MS } from '../game.ts';

/** Up to this far apart, clocks meet halfway. Beyond it, the one behind jumps and nobody slows. */
const JUMP_MS = 100;
const MIN_JUMP_TICKS = 2;
/** Too little to feel. */
const MAX_STRETCH = 0.02;
const STRETCH_PER_TICK = 0.01;
/** Errors this small are noise in the round trip. Acting on them would slow both ends for ever. */
const DEAD_BAND_MS = 1;
const SAMPLE_WEIGHT = 0.15;
/** Without fresh samples, the clock is back at its own pace in a few seconds. */
const FORGET_MS = 2000;
/** No peer that is still in the match can be further ahead than this. */
const MAX_LEAD_MS = AWAY_MS + MAX_ROUND_TRIP_MS;

interface RoundTrip {
  readonly roundTripMs: number;
  /** The recent minimum, or Infinity if nothing has been measured. */
  readonly bestRoundTripMs: number;
}

/** The match's time in ticks, with a fraction, kept close to the other peers'. */
export class TickClock {
  ticks = 0;
  /** The game's, once it has loaded. */
  tickMs = TICK_MS;
  private atMs = 0;
  private errorTicks = 0;
  /** How long after it fell due the last tick ran, since ticks run only when the page's timer fires. */
  private lateTicks = 0;

  /**
   * The time by which ticks really run, which is what peers compare. With equal clocks, a peer whose timer fires
   * just after each tick is due would send its commands most of a tick sooner, and roll back deeper for it.
   */
  get runningTicks(): number {
    return this.ticks - this.lateTicks;
  }

  get jumpTicks(): number {
    return Math.max(MIN_JUMP_TICKS, Math.round(JUMP_MS / this.tickMs));
  }

  /** Sets the clock by another peer's reading, which is half a round trip old. */
  setFrom(theirTicks: number, roundTripMs: number, nowMs: number): void {
    this.set(theirTicks + roundTripMs / 2 / this.tickMs, nowMs);
  }

  read(nowMs: number): number {
    return this.ticks + (nowMs - this.atMs) / this.tickMs;
  }

  /** A gap longer than `maxGapMs` was a pause, and is skipped instead of being caught up. */
  run(nowMs: number, maxGapMs: number): void {
    const elapsedMs = nowMs - this.atMs > maxGapMs ? this.tickMs : nowMs - this.atMs;
    const excess = Math.max(0, Math.abs(this.errorTicks) - DEAD_BAND_MS / this.tickMs);
    const stretch = Math.sign(this.errorTicks) * Math.min(MAX_STRETCH, excess * STRETCH_PER_TICK);
    const lastTick = Math.floor(this.ticks);
    this.ticks += (elapsedMs / this.tickMs) * (1 + stretch);
    if (Math.floor(this.ticks) > lastTick) this.lateTicks = this.ticks - Math.floor(this.ticks);
    this.errorTicks *= 1 - Math.min(1, elapsedMs / FORGET_MS);
    this.atMs = nowMs;
  }

  /** Draws the clock toward another peer's. Returns false for a reading too far ahead to be believed. */
  compare(theirTicks: number, trip: RoundTrip, mayJump: boolean, nowMs: number): boolean {
    if (trip.bestRoundTripMs === Infinity) return true;
    const ours = this.read(nowMs) - this.lateTicks;
    const sureLead = theirTicks + trip.bestRoundTripMs / 2 / this.tickMs - ours;
    if (sureLead * this.tickMs > MAX_LEAD_MS) return false;
    if (sureLead > this.jumpTicks && mayJump) this.set(ours + sureLead, nowMs);
    else this.nudge(theirTicks + trip.roundTripMs / 2 / this.tickMs - ours);
    return true;
  }

  private set(ticks: number, nowMs: number): void {
    this.ticks = ticks;
    this.atMs = nowMs;
    this.errorTicks = 0;
    this.lateTicks = 0;
  }

  /** Takes one estimate of how far another peer is ahead. */
  private nudge(leadTicks: number): void {
    if (Math.abs(leadTicks) <= this.jumpTicks)
      this.errorTicks += (leadTicks - this.errorTicks) * SAMPLE_WEIGHT;
  }
}
