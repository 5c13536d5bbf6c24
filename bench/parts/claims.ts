import { percent, table } from '../markdown.ts';
import { definePart, measureRows } from '../part.ts';

const LINKS = {
  LAN: '--rtt 2 --jitter 0 --loss 0',
  '60 ms': '--rtt 60',
  '150 ms': '--rtt 150',
  '300 ms': '--rtt 300',
};

/** The least gap that this share of the hits is within. */
function gapWithin(hitsByGap: Record<string, number>, share: number): string {
  let left = share * Object.values(hitsByGap).reduce((sum, hits) => sum + hits);
  const isReached = (gap: string) => {
    left -= hitsByGap[gap];
    return left <= 0;
  };
  return Object.keys(hitsByGap).find(isReached) ?? '';
}

export default definePart({
  title: 'Hit claims',
  measure({ here, pick, quick, runs }) {
    const duel = `stress --input duel --runs ${runs(5)} --seconds ${quick ? 20 : 200}`;
    return measureRows(pick(LINKS), (link) => {
      const { shots, markers, hitsByGap } = here.report(`${duel} ${link}`);
      return { shots, markers, hitsByGap, unclaimed: here.report(`${duel} ${link} --no-claims`).shots };
    });
  },
  describe: (figures) => [
    `Two scripted players run, jump and slide 600 units apart on an empty field. They aim up to 12 units to either side of the
    other's centre, through the page's own timeline, camera and aimer. The last column is how far the body was from where the
    beam ended, rounded up, which is the farthest that it could have been behind cover.`,
    table('round trip', figures, {
      beams: ({ shots }) => shots.onTarget,
      hit: ({ shots }) => percent(shots.confirmed / shots.onTarget),
      'with no claims': ({ unclaimed }) => percent(unclaimed.confirmed / unclaimed.onTarget, 0),
      'hit markers undone': ({ markers }) => percent(markers.undone / markers.shown),
      'behind cover: half, 99%, all': (row) =>
        [0.5, 0.99, 1].map((share) => gapWithin(row.hitsByGap, share)).join(', '),
    }),
  ],
});
