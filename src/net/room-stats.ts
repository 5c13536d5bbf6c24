import type { Mesh } from './link/mesh.ts';
import type { LocalPlayers } from './rollback/local-players.ts';
import type { TickLoop } from './rollback/loop.ts';
import type { RoomStats } from './types.ts';

export function readStats(mesh: Mesh, loop: TickLoop, player: LocalPlayers, desyncs: number): RoomStats {
  const links = mesh.peers.flatMap((peer) => {
    if (peer.member?.presence !== 'present' || peer !== mesh.find(peer.link.peerId)) return [];
    const { roundTripMs, jitterMs, lossPercent, sentBytesPerSecond, receivedBytesPerSecond } = peer.meter;
    const memberId = peer.member.id;
    return {
      memberId,
      pingMs: roundTripMs,
      jitterMs,
      lossPercent,
      sentBytesPerSecond,
      receivedBytesPerSecond,
    };
  });
  return {
    links,
    inputDelay: player.delay,
    rollbackDepths: loop.recentDepths(),
    rollbacks: loop.rollbacks,
    stalledTicks: loop.stalledTicks,
    desyncs,
    droppedPackets: { ...mesh.dropped },
  };
}
