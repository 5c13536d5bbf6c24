// The server's side of PeerJS's protocol. The `peer` package does the same, but its timers cannot be stopped, so
// a program that had mounted it would never end.

import type { WebSocket } from 'ws';
import { RateLimit } from '../net/rate-limit.ts';
import { contained } from './contained.ts';
import { parseSignalMessage } from './signal-message.ts';

/** An offer for a data channel is under 1 kB. */
export const MAX_MESSAGE_BYTES = 8192;
/** Dialling eleven peers at once takes about 60 kB. */
const MESSAGE_BYTES = { burst: 256_000, perSecond: 16_000 };
/** Tiny messages cost time too. */
const MIN_MESSAGE_COST_BYTES = 200;
const MAX_UNREAD_BYTES = 256_000;
const MAX_CLIENTS = 30_000;
/** A silent client loses its id, so that a room's code can pass to a survivor. */
const SILENCE_MS = 10_000;
/** How long an offer waits for its receiver, before the sender hears that nobody is there. */
const OFFER_WAIT_MS = 1000;
/** From one socket. Past it the sender hears at once. */
const MAX_WAITING_BYTES = 32_000;
const POLICY_VIOLATION = 1008;

/** What a socket's URL says of it. */
export interface Identity {
  readonly id: string;
  readonly room: string;
  /** Lets a client that has changed its address take its id back. */
  readonly token: string;
}

interface Client extends Identity {
  readonly socket: WebSocket;
  waitingBytes: number;
}

interface Waiting {
  readonly sender: Client;
  readonly text: string;
}

/** A browser hides an upgrade's HTTP status from the page, so a refusal is sent as PeerJS's own error. */
export function refuse(socket: WebSocket, reason: string, type = 'ERROR'): void {
  socket.send(JSON.stringify({ type, payload: { msg: reason } }), () => socket.terminate());
}

function send(client: Client | undefined, text: string): void {
  if (client && client.socket.bufferedAmount < MAX_UNREAD_BYTES) client.socket.send(text);
}

/** Passes offers, answers and candidates between the ids of one room. */
export class Broker {
  #clients = new Map<string, Client>();
  /** By the id that they are for. */
  #waiting = new Map<string, Waiting[]>();

  constructor(private readonly hasRelay: boolean) {}

  accept(socket: WebSocket, identity: Identity): void {
    const holder = this.#clients.get(identity.id);
    if (holder && holder.token !== identity.token) refuse(socket, 'ID is taken', 'ID-TAKEN');
    // The page knows these words, which are a stock server's.
    else if (!holder && this.#clients.size >= MAX_CLIENTS)
      refuse(socket, 'Server has reached its concurrent user limit');
    else {
      holder?.socket.terminate();
      this.#register({ ...identity, socket, waitingBytes: 0 });
    }
  }

  #register(client: Client): void {
    this.#clients.set(client.id, client);
    this.#listen(client);
    // A page learns of the relay here, so it needs no setting of its own.
    send(client, JSON.stringify({ type: 'OPEN', relay: this.hasRelay || undefined }));
    for (const { text } of this.#takeWaiting(client.id)) send(client, text);
  }

  #listen(client: Client): void {
    const { socket, id, room } = client;
    const allowance = new RateLimit(MESSAGE_BYTES);
    const silence = setTimeout(() => socket.terminate(), SILENCE_MS);
    const afford = (data: Buffer) => {
      const isAffordable = allowance.allows(performance.now(), Math.max(data.length, MIN_MESSAGE_COST_BYTES));
      if (!isAffordable) socket.terminate();
      return isAffordable;
    };
    const receive = (data: Buffer) => {
      if (!afford(data) || socket.readyState !== socket.OPEN) return;
      const message = parseSignalMessage(data.toString(), room);
      if (!message) return socket.close(POLICY_VIOLATION, 'Not a signalling message for this room');
      silence.refresh();
      if ('dst' in message) this.#pass(client, message.dst, JSON.stringify({ ...message, src: id }));
    };
    socket.on('ping', afford).on('pong', afford).on('message', contained(socket, receive));
    socket.on('close', () => {
      clearTimeout(silence);
      if (this.#clients.get(id) === client) this.#clients.delete(id);
    });
  }

  #pass(sender: Client, to: string, text: string): void {
    if (this.#clients.has(to)) send(this.#clients.get(to), text);
    else if (sender.waitingBytes > MAX_WAITING_BYTES) this.#sayAbsent(sender.id, to);
    else {
      sender.waitingBytes += text.length;
      (this.#waiting.get(to) ?? this.#startWaiting(to)).push({ sender, text });
    }
  }

  #startWaiting(id: string): Waiting[] {
    const queue: Waiting[] = [];
    this.#waiting.set(id, queue);
    setTimeout(() => {
      if (this.#waiting.get(id) !== queue) return;
      const senders = new Set(this.#takeWaiting(id).map(({ sender }) => sender.id));
      for (const sender of senders) this.#sayAbsent(sender, id);
    }, OFFER_WAIT_MS).unref();
    return queue;
  }

  #takeWaiting(id: string): Waiting[] {
    const queue = this.#waiting.get(id) ?? [];
    this.#waiting.delete(id);
    for (const { sender, text } of queue) sender.waitingBytes -= text.length;
    return queue;
  }

  #sayAbsent(sender: string, absent: string): void {
    send(this.#clients.get(sender), JSON.stringify({ type: 'EXPIRE', src: absent, dst: sender }));
  }
}
