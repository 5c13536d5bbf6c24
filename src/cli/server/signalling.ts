import { EventEmitter } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import express from 'express';
import { ExpressPeerServer } from 'peer';
import { type WebSocket, WebSocketServer } from 'ws';
import { roomOfId } from '../../net/peerjs/ids.ts';
import { SIGNALLING_FOLDER } from '../../net/peerjs/site-config.ts';
import { RateLimit } from '../../net/rate-limit.ts';
import { SocketLimits } from './limits.ts';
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

/** What PeerServer sees of a client: only messages that are well formed, within the rate and for its room. */
function guardedSocket(socket: WebSocket, room: string) {
  const guarded = Object.assign(new EventEmitter(), {
    send: (text: string) => socket.bufferedAmount < MAX_UNREAD_BYTES && socket.send(text),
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

interface Signalling {
  /** Takes an upgrade that is meant for signalling, and returns false for any other. */
  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): boolean;
  connections(): number;
  close(): void;
}

export function startSignalling(server: Server, trustProxy: boolean): Signalling {
  const entrance = startPeerServer(server);
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const limits = new SocketLimits();

  function accept(socket: WebSocket, request: IncomingMessage): void {
    // ws has already closed a socket that reports an error.
    socket.on('error', () => {});
    const room = roomOfUrl(request.url ?? '');
    if (!room) {
      refuse(socket, 'Not a Coldsnap id.');
      return;
    }
    const admission = limits.admit(visitorAddress(request, trustProxy), room, performance.now());
    if ('refusal' in admission) {
      refuse(socket, admission.refusal);
      return;
    }
    socket.on('close', admission.release);
    entrance.emit('connection', guardedSocket(socket, room), request);
  }

  return {
    upgrade(request, stream, head) {
      if (!request.url?.startsWith(`/${SIGNALLING_FOLDER}/peerjs?`)) return false;
      sockets.handleUpgrade(request, stream, head, accept);
      return true;
    },
    connections: () => sockets.clients.size,
    close() {
      sockets.close();
      for (const socket of sockets.clients) socket.terminate();
    },
  };
}
