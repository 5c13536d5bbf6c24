/**
 * The transport's timer. Silence is counted in these steps and not by the clock, so that a page which was
 * itself paused does not take the pause for a dead network.
 */
export const PULSE_MS = 250;

/** A frame's tag is one of these two, or else the number of a reliable message, from 0. */
export const LOSSY = -1;
export const STATUS = -2;

/** Text for a status, and bytes for a message. */
export type Payload = Uint8Array | string;

export type FrameListener = (tag: number, payload: Payload) => void;

/** One way for a link's frames to travel: a WebRTC connection, or the server's relay. */
export interface Path {
  /** Reliable bytes that it has taken, and not yet put on the network. */
  readonly bufferedBytes: number;
  /** Returns false if the frame was not taken. */
  send(tag: number, payload: Payload): boolean;
}
