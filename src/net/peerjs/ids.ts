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
