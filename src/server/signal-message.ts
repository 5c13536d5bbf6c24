import * as v from 'valibot';
import { roomOfId } from '../net/peerjs/ids.ts';

const connection = { type: v.literal('data'), connectionId: v.string() };
const description = v.object({ type: v.picklist(['offer', 'answer']), sdp: v.string() });
const candidate = v.object({
  candidate: v.string(),
  sdpMid: v.nullish(v.string()),
  sdpMLineIndex: v.nullish(v.number()),
  usernameFragment: v.nullish(v.string()),
});
const offer = v.object({
  ...connection,
  sdp: description,
  label: v.string(),
  reliable: v.boolean(),
  serialization: v.literal('raw'),
});

const SignalMessage = v.variant('type', [
  v.object({ type: v.literal('HEARTBEAT') }),
  v.object({ type: v.literal('OFFER'), dst: v.string(), payload: offer }),
  v.object({
    type: v.literal('ANSWER'),
    dst: v.string(),
    payload: v.object({ ...connection, sdp: description }),
  }),
  v.object({
    type: v.literal('CANDIDATE'),
    dst: v.string(),
    payload: v.object({ ...connection, candidate }),
  }),
]);

/** Rebuilds a message from its known fields, or gives nothing for junk and for a message to another room. */
export function parseSignalMessage(text: string, room: string) {
  try {
    const message = v.parse(SignalMessage, JSON.parse(text));
    return message.type === 'HEARTBEAT' || roomOfId(message.dst) === room ? message : undefined;
  } catch {
    return undefined;
  }
}
