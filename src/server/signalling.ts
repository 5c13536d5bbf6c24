import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { SIGNALLING_FOLDER, SITE_CONFIG_FILE } from '../net/peerjs/ice-servers.ts';
import { roomOfId } from '../net/peerjs/ids.ts';
import { RELAY_FILE } from '../net/peerjs/relay-stream.ts';
import { Broker, type Identity, MAX_MESSAGE_BYTES, refuse } from './broker.ts';
import { contained } from './contained.ts';
import { checkIceSettings, type IceSettings, iceServersOf } from './ice-servers.ts';
import { SocketLimits } from './limits.ts';
import { RELAY_LIMITS, Relay } from './relay.ts';
import { visitorAddress } from './visitor-address.ts';

const MAX_QUERY_LENGTH = 240;

export interface SignallingOptions extends IceSettings {
  /** Where pages find it. By default `/signal`, as `openRoom` expects. */
  readonly path?: string;
  /** Believes the X-Forwarded-For of a proxy on another machine. That of one on this machine always counts. */
  readonly trustProxy?: boolean;
  /** Whether to carry the matches of players who cannot connect directly. By default it does. */
  readonly relay?: boolean;
}

export interface Signalling {
  /** How many sockets are open to signalling, and to the relay. */
  counts(): { connections: number; relayed: number };
  /** Ends those sockets, which would keep the server from closing, and takes no more. */
  close(): void;
}

/** A load balancer might read another of two ids, so exactly one is allowed. */
function identityOf(query: string): Identity | undefined {
  const parameters = new URLSearchParams(query);
  const [id = '', ...others] = parameters.getAll('id');
  const room = roomOfId(id);
  if (!room || others.length > 0 || query.length > MAX_QUERY_LENGTH) return undefined;
  return { id, room, token: parameters.get('token') ?? '' };
}

/** Adds signalling and the relay to an HTTP or HTTPS server, and leaves every other request to its listeners. */
export function mountSignalling(server: Server, options: SignallingOptions = {}): Signalling {
  const { path = `/${SIGNALLING_FOLDER}`, trustProxy = false, relay: hasRelay = true } = options;
  if (typeof server.listenerCount !== 'function' || typeof server.close !== 'function')
    throw new TypeError('mountSignalling needs an HTTP server, such as the one that app.listen() returns.');
  if (!path.startsWith('/')) throw new RangeError(`path must start with "/", and is "${path}".`);
  checkIceSettings(options);
  const folder = path.replace(/\/?$/, '/');
  const broker = new Broker(hasRelay);
  const relay = new Relay();
  const limits = new SocketLimits();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const relayed = new WebSocketServer({ noServer: true, maxPayload: RELAY_LIMITS.messageBytes });

  function admit(socket: WebSocket, request: IncomingMessage, query: string, isRelay: boolean): void {
    // ws has already closed a socket that reports an error.
    socket.on('error', () => {});
    const identity = identityOf(query);
    if (!identity || !(isRelay || identity.token)) return void refuse(socket, 'Not a Coldsnap id.');
    const address = visitorAddress(request, trustProxy);
    const admission = limits.admit(address, identity.room, performance.now());
    if ('refusal' in admission) return void refuse(socket, admission.refusal);
    socket.on('close', admission.release);
    if (isRelay) relay.accept(socket, identity.room, address);
    else broker.accept(socket, identity);
  }

  /** Any page may read it, as any may register. */
  function sendConfig(_request: IncomingMessage, response: ServerResponse): void {
    response.writeHead(200, {
      'Content-Type': 'application/json',
      'Cache-Control': 'no-store',
      'Access-Control-Allow-Origin': '*',
    });
    response.end(JSON.stringify({ iceServers: iceServersOf(options) }));
  }

  function upgrade(query: string, isRelay: boolean) {
    return (request: IncomingMessage, stream: Duplex, head: Buffer) =>
      (isRelay ? relayed : sockets).handleUpgrade(request, stream, head, (socket) =>
        admit(socket, request, query, isRelay),
      );
  }

  function handlerFor(event: string | symbol, request: IncomingMessage) {
    if ((event !== 'request' && event !== 'upgrade') || !request.url?.startsWith(folder)) return undefined;
    const [file, query = ''] = request.url.slice(folder.length).split('?');
    if (event === 'request') return file === SITE_CONFIG_FILE ? sendConfig : undefined;
    if (file === RELAY_FILE && hasRelay) return upgrade(query, true);
    return file === 'peerjs' ? upgrade(query, false) : undefined;
  }

  // Every listener hears every event, so the server's own, whenever they are added, would answer these too.
  const emit = server.emit.bind(server) as (event: string | symbol, ...values: unknown[]) => boolean;
  server.emit = (event: string | symbol, ...values: unknown[]) => {
    const request = values[0] as IncomingMessage;
    const handler = handlerFor(event, request) as ((...values: unknown[]) => void) | undefined;
    if (!handler) return emit(event, ...values);
    contained(request.socket, handler)(...values);
    return true;
  };
  // Node reports upgrades only to a server that listens for them.
  server.on('upgrade', (_request, stream) => server.listenerCount('upgrade') === 1 && stream.destroy());

  return {
    counts: () => ({ connections: sockets.clients.size, relayed: relayed.clients.size }),
    close() {
      for (const each of [sockets, relayed]) {
        each.close();
        for (const socket of each.clients) socket.terminate();
      }
    },
  };
}
