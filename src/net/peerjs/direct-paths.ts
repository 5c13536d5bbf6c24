import type { DataConnection } from 'peerjs';
import { Backoff } from '../backoff.ts';
import { type FrameListener, PULSE_MS } from './path.ts';
import { RtcPath } from './rtc-path.ts';

export const OPEN_TIMEOUT_MS = 12_000;
const FIRST_REDIAL_MS = 1000;
const LONGEST_REDIAL_MS = 60_000;

interface DirectEvents {
  /** `current` is a new connection. */
  onOpen(): void;
  onFrame: FrameListener;
  /** There is no `current` any more, or the last one to be tried never opened. */
  onLost(hungUp: boolean): void;
}

interface Attempt {
  readonly number: number;
  readonly path: RtcPath;
  ageMs: number;
}

/**
 * The WebRTC connections of one link: the one in use, and those being tried in its place. The caller's attempts
 * have even numbers and the other end's odd ones. The highest that opens wins, so both ends keep the same one.
 */
export class DirectPaths {
  #current: Attempt | undefined;
  #pending: Attempt[] = [];
  #highest = 0;
  #wasAnswered = false;
  #redials = new Backoff(FIRST_REDIAL_MS, LONGEST_REDIAL_MS);
  #events: DirectEvents;

  constructor(events: DirectEvents) {
    this.#events = events;
  }

  get current(): RtcPath | undefined {
    return this.#current?.path;
  }

  get wasAnswered(): boolean {
    return this.#wasAnswered || this.#pending.some(({ path }) => path.wasAnswered);
  }

  get isRedialDue(): boolean {
    return this.#pending.length === 0 && this.#redials.isDue(performance.now());
  }

  nextNumber(isCaller: boolean): number {
    return this.#highest + (this.#highest % 2 === Number(isCaller) ? 1 : 2);
  }

  add(connection: DataConnection, number: number): void {
    // Each end has one attempt under way at most.
    this.#drop((other) => other.number % 2 === number % 2);
    const path = new RtcPath(connection, {
      onOpen: () => this.#opened(attempt),
      onFrame: this.#events.onFrame,
      onEnd: (hungUp) => this.#ended(attempt, hungUp),
    });
    const attempt = { number, path, ageMs: 0 };
    this.#highest = Math.max(this.#highest, number);
    this.#pending.push(attempt);
  }

  pulse(): void {
    for (const attempt of this.#pending) {
      attempt.ageMs += PULSE_MS;
      if (attempt.ageMs > OPEN_TIMEOUT_MS) this.#ended(attempt, false);
    }
  }

  close(): void {
    this.#drop(() => true);
    this.current?.close();
    this.#current = undefined;
  }

  #opened(attempt: Attempt): void {
    // Chromium sometimes tells the answering end twice that a channel has opened.
    if (attempt === this.#current) return;
    this.#pending = this.#pending.filter((other) => other !== attempt);
    if (attempt.number < (this.#current?.number ?? 0)) {
      attempt.path.close();
      return;
    }
    this.current?.close();
    this.#current = attempt;
    this.#redials.reset();
    this.#events.onOpen();
  }

  #ended(attempt: Attempt, hungUp: boolean): void {
    const wasCurrent = attempt === this.#current;
    if (wasCurrent) this.#current = undefined;
    else this.#redials.fail(performance.now());
    this.#wasAnswered ||= attempt.path.wasAnswered;
    this.#drop((other) => other === attempt);
    // The other end also hangs up on a connection that it has replaced, and may see the new one open first.
    if (!this.#current) this.#events.onLost(hungUp && wasCurrent && this.#pending.length === 0);
  }

  #drop(matches: (attempt: Attempt) => boolean): void {
    for (const { path } of this.#pending.filter(matches)) path.close();
    this.#pending = this.#pending.filter((attempt) => !matches(attempt));
  }
}
