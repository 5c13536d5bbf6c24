// A PeerJS id is `coldsnap-ROOM` for a room, and `coldsnap-ROOM-MEMBER` for someone in it. PeerJS puts the id
// in its signalling URL, so a load balancer can hash by room, and any PeerJS server will do.

const ID = /^coldsnap-([A-Za-z0-9]{1,32})(?:-[A-Za-z0-9]{1,32})?$/;

export function roomId(room: string): string {
  return `coldsnap-${room}`;
}

export function roomOfId(id: string): string | undefined {
  return ID.exec(id)?.[1];
}

const MEMBER_BYTES = 8;

export function randomMemberId(room: string): string {
  const bytes = crypto.getRandomValues(new Uint8Array(MEMBER_BYTES));
  return `${roomId(room)}-${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** 48 random bits, known only to a link's two ends. */
export function randomLinkId(): number {
  return crypto.getRandomValues(new Uint16Array(3)).reduce((id, part) => id * 2 ** 16 + part, 0);
}

/** A connection's label says which link it is for, and which attempt at WebRTC it is, from 0, or that it is none. */
export function labelOf(linkId: number, attempt: number | 'relay'): string {
  return `${linkId}.${attempt}`;
}

/** Null for a label that `labelOf` did not make. */
export function parseLabel(label: string): { linkId: number; attempt: number; isRelayOnly: boolean } | null {
  const [, linkId, attempt = 0, relay] = /^(\d{1,15})\.(?:(\d{1,9})|(relay))$/.exec(label) ?? [];
  return linkId
    ? { linkId: Number(linkId), attempt: Number(attempt), isRelayOnly: relay !== undefined }
    : null;
}
