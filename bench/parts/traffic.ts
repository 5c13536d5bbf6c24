import type { StressReport } from '../../src/api/net.ts';
import { spread, table } from '../markdown.ts';
import { definePart, inTurn, measureRows } from '../part.ts';

const LINKS = { 'the reference link': '', '300 ms and 20% loss': ' --rtt 300 --loss 20' };
const ROOMS = Object.fromEntries(
  Object.entries(LINKS).flatMap(([link, flags]) =>
    [2, 4, 8].map((peers) => [`${peers} on ${link}`, { peers, flags }]),
  ),
);

export default definePart({
  title: 'Traffic',
  measure: ({ checkouts, pick, quick }) =>
    measureRows(inTurn(checkouts, pick(ROOMS)), ([checkout, { peers, flags }]) => ({
      ...(checkout.report(`stress --seconds ${quick ? 5 : 60} --peers ${peers}${flags}`) as StressReport),
      links: peers - 1,
    })),
  describe: (figures) => [
    `A minute of freeze tag with restless input, in one direction. On the wire it has its IPv4, UDP, DTLS and SCTP headers,
    and SCTP's acknowledgements.`,
    table('players', figures, {
      'a link, B/s': (row) => row.bytesPerSecondPerLink,
      'packets/s': (row) => row.packetsPerSecondPerLink,
      'on the wire, B/s': (row) => row.wireBytesPerSecondPerLink,
      "all of a player's, kbit/s": (row) => (8 * row.links * row.wireBytesPerSecondPerLink) / 1000,
      'rollback depth': (row) => spread(row.rollbackDepth),
    }),
  ],
});
