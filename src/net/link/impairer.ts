import { MAX_ROUND_TRIP_MS } from '../durations.ts';
import type { Link } from '../transport.ts';
import type { Impairment } from '../types.ts';
import type { Uptime } from './uptime.ts';

const MAX_ADDED_LAG_MS = MAX_ROUND_TRIP_MS;

/** Adds lag and loss to all of a room's links, so that a player can feel a bad connection. */
export class Impairer {
  impairment: Impairment = { lagMs: 0, lossPercent: 0 };
  private readonly delayed: { dueAtMs: number; link: Link; bytes: Uint8Array; isReliable: boolean }[] = [];

  constructor(
    private readonly time: Uptime,
    private readonly random: () => number,
  ) {}

  send(link: Link, bytes: Uint8Array, isReliable: boolean): void {
    if (!isReliable && this.losesOne()) return;
    const lagMs = Math.min(this.impairment.lagMs || 0, MAX_ADDED_LAG_MS);
    if (lagMs <= 0 && this.delayed.length === 0) sendNow(link, bytes, isReliable);
    else this.delayed.push({ dueAtMs: this.time.nowMs + lagMs, link, bytes, isReliable });
  }

  /** Sends what the added lag has held back. */
  flush(untilMs = this.time.nowMs): void {
    while (this.delayed.length > 0 && this.delayed[0].dueAtMs <= untilMs) {
      const [{ link, bytes, isReliable }] = this.delayed.splice(0, 1);
      sendNow(link, bytes, isReliable);
    }
  }

  losesOne(): boolean {
    return this.impairment.lossPercent > 0 && this.random() * 100 < this.impairment.lossPercent;
  }
}

function sendNow(link: Link, bytes: Uint8Array, isReliable: boolean): void {
  if (isReliable) link.sendReliable(bytes);
  else link.sendLossy(bytes);
}
