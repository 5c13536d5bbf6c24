import { on, once } from 'node:events';
import WebSocket from 'ws';
import { type RelayFrame, RelayStream } from '../../src/net/peerjs/relay-stream.ts';

let players = 0;

/**
 * Speaks to the relay as a page would. It acknowledges what it has read only when it next sends. Its clock stands
 * still, so any frame that is dropped as stale was dropped by the server.
 */
export async function joinRelay(serverUrl: string, room: string, options?: WebSocket.ClientOptions) {
  const socket = new WebSocket(new URL(`signal/relay?id=coldsnap-${room}-p${++players}`, serverUrl), options);
  const stream = new RelayStream();
  const closed = once(socket, 'close').then(([code]) => code, String);
  const messages = on(socket, 'message');
  await once(socket, 'open');
  const read = async () => stream.read((await messages.next()).value[0], 0);
  return {
    socket,
    closed,
    read,
    send(...frames: RelayFrame[]) {
      for (const frame of frames) stream.add(frame, 0);
      socket.send(stream.write(0));
    },
    /** The frames up to and including the first that has this tag. */
    async readUntil(tag: number) {
      const frames: RelayFrame[] = [];
      while (!frames.some((frame) => frame[1] === tag)) frames.push(...(await read()));
      return frames;
    },
  };
}
