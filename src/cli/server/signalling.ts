import { EventEmitter } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import express from 'express';
import { ExpressPeerServer } from 'peer';
import { type WebSocket, WebSocketServer } from 'ws';
import { roomOfId } from '../../net/peerjs/ids.ts';
import { RELAY_FILE } from '../../net/peerjs/relay-stream.ts';
import { SIGNALLING_FOLDER } from '../../net/peerjs/site-config.ts';
import { RateLimit } from '../../net/rate-limit.ts';
import { SocketLimits } from './limits.ts';
import { RELAY_LIMITS, Relay } from './relay.ts';
import { cleanSignalMessage } from './signal-message.ts';
import { visitorAddress } from './visitor-address.ts';

/** An offer for a data channel is under 1 kB. */
export const MAX_MESSAGE_BYTES = 8192;
/** Dialling eleven peers at once takes about 60 kB. */
const MESSAGE_BYTES = { burst: 256_000, perSecond: 16_000 };
/** Tiny messages cost time too. */
const MIN_MESSAGE_COST_BYTES = 200;
const MAX_UNREAD_BYTES = 256_000;
const MAX_URL_LENGTH = 256;
const MAX_SOCKETS = 30_000;
/** A silent client loses its id, so that a room's code can pass to a survivor. */
const SILENCE_MS = 10_000;
/** How long an offer waits for its receiver, before the sender hears that nobody is there. */
const OFFER_WAIT_MS = 1000;
const OFFER_SWEEP_MS = 250;
const POLICY_VIOLATION = 1008;
/** PeerServer's welcome, and ours. A page learns of the relay here, so it needs no setting of its own. */
const OPEN = JSON.stringify({ type: 'OPEN' });
const OPEN_WITH_RELAY = JSON.stringify({ type: 'OPEN', relay: true });

/** What PeerServer sees of a client: only messages that are well formed, within the rate and for its room. */
function guardedSocket(socket: WebSocket, room: string, hasRelay: boolean) {
  const guarded = Object.assign(new EventEmitter(), {
    send: (text: string) =>
      socket.bufferedAmount < MAX_UNREAD_BYTES &&
      socket.send(hasRelay && text === OPEN ? OPEN_WITH_RELAY : text),
    close: () => socket.close(),
  });
  const allowance = new RateLimit(MESSAGE_BYTES);
  const silence = setTimeout(() => socket.terminate(), SILENCE_MS);
  const afford = (data: Buffer) => {
    const affordable = allowance.allows(performance.now(), Math.max(data.length, MIN_MESSAGE_COST_BYTES));
    if (!affordable) socket.terminate();
    return affordable;
  };
  socket.on('ping', afford).on('pong', afford);
  socket.on('message', (data: Buffer) => {
    if (!afford(data) || socket.readyState !== socket.OPEN) return;
    const message = cleanSignalMessage(data.toString(), room);
    if (!message) return socket.close(POLICY_VIOLATION, 'Not a signalling message for this room');
    silence.refresh();
    guarded.emit('message', message);
  });
  socket.on('close', () => {
    clearTimeout(silence);
    guarded.emit('close');
  });
  return guarded;
}

/** PeerServer would read the last of two ids, so exactly one is allowed. */
function roomOfUrl(url: string): string | undefined {
  const ids = new URL(url, 'http://server').searchParams.getAll('id');
  return ids.length === 1 && url.length <= MAX_URL_LENGTH ? roomOfId(ids[0]) : undefined;
}

/** A browser hides an upgrade's HTTP status from the page, so a refusal is sent as PeerJS's own error. */
function refuse(socket: WebSocket, reason: string): void {
  socket.send(JSON.stringify({ type: 'ERROR', payload: { msg: reason } }), () => socket.terminate());
}

/**
 * Starts PeerServer, fed by the returned emitter instead of by a port. Its HTTP routes, which hand out ids
 * and can list them, go on an app that never listens.
 */
function startPeerServer(server: Server): EventEmitter {
  const entrance = new EventEmitter();
  const peerServer = ExpressPeerServer(server, {
    createWebSocketServer: () => entrance as WebSocketServer,
    concurrent_limit: MAX_SOCKETS,
    expire_timeout: OFFER_WAIT_MS,
    cleanup_out_msgs: OFFER_SWEEP_MS,
  });
  // Without a listener, an error about one client would end the process.
  peerServer.on('error', (error) => console.error(`signalling: ${error.message}`));
  express().use(peerServer);
  return entrance;
}

export interface SignallingSettings {
  trustProxy: boolean;
  relay: boolean;
}

interface Signalling {
  /** Takes an upgrade that is meant for signalling or its relay, and returns false for any other. */
  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): boolean;
  /** How many sockets are open to signalling, and to the relay. */
  counts(): { connections: number; relayed: number };
  close(): void;
}

export function startSignalling(server: Server, settings: SignallingSettings): Signalling {
  const entrance = startPeerServer(server);
  const relay = new Relay();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const relayed = new WebSocketServer({ noServer: true, maxPayload: RELAY_LIMITS.messageBytes });
  const limits = new SocketLimits();

  /** The room that the socket is for, unless it is refused. */
  function admit(socket: WebSocket, request: IncomingMessage): string | undefined {
    // ws has already closed a socket that reports an error.
    socket.on('error', () => {});
    const room = roomOfUrl(request.url ?? '');
    const admission = room
      ? limits.admit(visitorAddress(request, settings.trustProxy), room, performance.now())
      : { refusal: 'Not a Coldsnap id.' };
    if ('refusal' in admission) {
      refuse(socket, admission.refusal);
      return undefined;
    }
    socket.on('close', admission.release);
    return room;
  }

  return {
    upgrade(request, stream, head) {
      const asksFor = (file: string) => request.url?.startsWith(`/${SIGNALLING_FOLDER}/${file}?`);
      const isRelay = settings.relay && asksFor(RELAY_FILE);
      if (!isRelay && !asksFor('peerjs')) return false;
      (isRelay ? relayed : sockets).handleUpgrade(request, stream, head, (socket) => {
        const room = admit(socket, request);
        if (room && isRelay) relay.accept(socket, room);
        else if (room) entrance.emit('connection', guardedSocket(socket, room, settings.relay), request);
      });
      return true;
    },
    counts: () => ({ connections: sockets.clients.size, relayed: relayed.clients.size }),
    close() {
      for (const each of [sockets, relayed]) {
        each.close();
        for (const socket of each.clients) socket.terminate();
      }
    },
  };
}
