import type { Mesh } from '../link/mesh.ts';
import type { Peer } from '../link/peer.ts';
import type { Uptime } from '../link/uptime.ts';
import type { RoomState } from '../wire/records.ts';

/** What a transfer needs to know of the room. The roster fits. */
export interface RoomLinks {
  readonly mesh: Mesh;
  readonly time: Uptime;
  readonly roomState: RoomState | null;
  /** The peer is a present member on our branch, and its link works. */
  isReached(peer: Peer): boolean;
  /** The peer has our room state. */
  isInStep(peer: Peer): boolean;
}
