import type { Path } from './path.ts';
import { PlainChannels } from './plain-channels.ts';
import { associate } from './sctp/endpoint.ts';

/** One end of a link's two data channels. A message is its size, and what to do when it arrives. */
export interface Channels {
  /** Each channel's `bufferedAmount`. */
  readonly bufferedBytes: number;
  readonly lossyBufferedBytes: number;
  sendReliable(byteCount: number, deliver: () => void): void;
  sendLossy(byteCount: number, deliver: () => void): void;
  /** Tries for a while to deliver what is queued, and then the news that it has closed. */
  close(tellFarEnd: () => void): void;
  /** Stops, and says so in one datagram. */
  abort(tellFarEnd: () => void): void;
  stop(): void;
}

/** Returns the end that sends on each path. */
export function openChannels(there: Path, back: Path): [Channels, Channels] {
  return there.model.sctp ? associate(there, back) : [new PlainChannels(there), new PlainChannels(back)];
}
