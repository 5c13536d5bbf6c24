import type { Link } from '../transport.ts';

/** Whether the pair of addresses that a connection settled on goes through a TURN server. */
export function routeOf(stats: RTCStatsReport): Link['route'] {
  let pair: RTCIceCandidatePairStats | undefined;
  stats.forEach((entry) => {
    // Chromium and Safari name the pair on the transport; Firefox marks the pair itself.
    if (entry.type === 'transport') pair = stats.get(entry.selectedCandidatePairId) ?? pair;
    else if (entry.type === 'candidate-pair' && entry.selected) pair = entry;
  });
  if (!pair) return 'unknown';
  const ends = [stats.get(pair.localCandidateId), stats.get(pair.remoteCandidateId)];
  return ends.some((end) => end?.candidateType === 'relay' || end?.relayProtocol) ? 'relayed' : 'direct';
}
