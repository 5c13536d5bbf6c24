// Whatever a member wants of the room state, the host included, it asks of the leader. It goes on asking until a room
// state shows the request as served, and asks again if a change of leader loses that revision.

import { REPEAT_MS, WINDOW_MS } from '../durations.ts';
import { Throttle } from '../rate-limit.ts';
import { MAX_REQUESTS, type Message, type Request } from '../wire/messages.ts';
import type { Roster } from './roster.ts';

/** Far more than a person asks for while a leader is chosen. Beyond it, the oldest is forgotten. */
const MAX_WAITING = 64;
/** Of several of these in a row, only the last matters. */
const REPLACED: readonly Request['type'][] = ['rename', 'players', 'configure', 'start', 'lock'];

export class Requests {
  private readonly throttle = new Throttle();
  private waiting: { readonly serial: number; readonly request: Request; servedAtMs: number }[] = [];
  private serial = 0;

  constructor(private readonly roster: Roster) {}

  get unserved(): Message<'requests'>['list'] {
    const served = this.roster.me?.served ?? 0;
    return this.waiting
      .filter(({ serial }) => serial > served)
      .map(({ serial, request }) => ({ serial, request }));
  }

  add(request: Request): void {
    if (this.waiting.at(-1)?.request.type === request.type && REPLACED.includes(request.type))
      this.waiting.pop();
    this.waiting = [...this.waiting, { serial: ++this.serial, request, servedAtMs: Infinity }].slice(
      -MAX_WAITING,
    );
  }

  /** Call before a new admission, which counts from nothing. What the last room state served stays with it. */
  forgetServed(): void {
    this.waiting = this.waiting.filter(({ serial }) => serial > (this.roster.me?.served ?? 0));
  }

  /** Sends what is due. A leader gets its own message back, to serve. */
  update(): Message<'requests'> | null {
    const { roster } = this;
    if (this.waiting.length === 0) return null;
    const { nowMs } = roster.time;
    const after = roster.me?.served ?? 0;
    for (const each of this.waiting)
      each.servedAtMs = each.serial > after ? Infinity : Math.min(each.servedAtMs, nowMs);
    this.waiting = this.waiting.filter(({ servedAtMs }) => nowMs - servedAtMs < WINDOW_MS);
    const message = { type: 'requests', after, list: this.unserved.slice(0, MAX_REQUESTS) } as const;
    if (message.list.length === 0) return null;
    if (roster.isLeader) return message;
    const peer = roster.towardLeader();
    if (!peer || !this.throttle.allows(nowMs, peer.repeatMs(2 * REPEAT_MS))) return null;
    peer.sendAttempt(
      peer.isLeader ? message : { type: 'forward', peerId: roster.mesh.transport.id, message },
    );
    return null;
  }
}
