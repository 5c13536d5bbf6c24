// Most of a packet is headers, so in a large room each link gets fewer packets, with more commands in each.

import { REPEAT_MS } from '../durations.ts';
import { TICK_MS } from '../game.ts';

export interface SendRate {
  /** A round of packets goes on as few ticks as keep rounds at most this far apart. */
  readonly roundMs: number;
  /** With no tick to send, a round still goes this often, to keep the links measured. */
  readonly idleMs: number;
  /** How often a packet repeats every command that is wanted. */
  readonly repeatMs: number;
  /** The others carry the new commands, and this many before them. */
  readonly overlapTicks: number;
}

export const FULL_RATE: SendRate = {
  roundMs: 0,
  idleMs: REPEAT_MS / 2,
  repeatMs: 1.5 * TICK_MS,
  overlapTicks: 3,
};
const HALF_RATE: SendRate = { roundMs: 34, idleMs: 45, repeatMs: 7 * TICK_MS, overlapTicks: 4 };
/** They take about 330 kbit/s each way on a lossy link, and seven at half rate take about 400. */
const MAX_FULL_RATE_LINKS = 3;

export const sendRateFor = (links: number): SendRate => (links > MAX_FULL_RATE_LINKS ? HALF_RATE : FULL_RATE);
