import { on, once } from 'node:events';
import WebSocket from 'ws';

/** Speaks to signalling as PeerJS would. `reply` is the server's first word: `OPEN`, `ID-TAKEN` or `ERROR`. */
export async function register(
  serverUrl: string,
  id: string,
  options?: WebSocket.ClientOptions,
  token = Math.random(),
) {
  const url = new URL(`signal/peerjs?key=peerjs&id=${id}&token=${token}`, serverUrl);
  const socket = new WebSocket(url, options);
  const messages = on(socket, 'message');
  const next = async () => JSON.parse((await messages.next()).value[0]);
  const send = (message: object) => socket.send(JSON.stringify(message));
  const closed = once(socket, 'close').then(([code]) => code, String);
  return { socket, token, next, send, closed, reply: await next() };
}

export function offerTo(dst: string, sdp = 'v=0') {
  const payload = { type: 'data', connectionId: 'dc_1', label: 'dc_1', reliable: true, serialization: 'raw' };
  return { type: 'OFFER', dst, payload: { ...payload, sdp: { type: 'offer', sdp } } };
}

export const forwardedFor = (address: string) => ({ headers: { 'X-Forwarded-For': address } });
