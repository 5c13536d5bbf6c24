import type { ReplayDiff } from '../../../replay/diff-logs.ts';
import { Button } from '../../ui/button.tsx';
import type { Progress } from './comparison.ts';

/** A different seed changes hundreds of fields, and the first few say enough. */
const MAX_ROWS = 24;

function summaryOf({ same, ticksCompared, tick, settings, checksums }: ReplayDiff): string {
  if (same)
    return ticksCompared > 0
      ? `They agree on all ${ticksCompared} ticks that both hold.`
      : 'They have no tick in common.';
  if (settings.length > 0) return 'They are not logs of one match.';
  if (!checksums) return `They first differ at tick ${tick}.`;
  const { left, right, resimulated } = checksums;
  const wrong =
    left === resimulated ? 'the other peer' : right === resimulated ? "this log's peer" : 'both peers';
  return `They first differ at tick ${tick}: the commands agree, but ${wrong} had gone wrong by then.`;
}

export function Difference({ progress, onJump }: { progress: Progress; onJump(tick: number): void }) {
  const diff = 'diff' in progress ? progress.diff : undefined;
  const rows = diff ? [...diff.settings, ...diff.commands, ...diff.fields] : [];
  const tick = diff?.tick ?? null;
  return (
    <section class="difference">
      <h3>
        Against <bdi>{progress.name}</bdi>
      </h3>
      <p role="status">
        {diff
          ? summaryOf(diff)
          : 'problem' in progress
            ? `Cannot compare: ${progress.problem}.`
            : 'Comparing…'}{' '}
        {tick !== null && (
          <Button look="small" onClick={() => onJump(tick)}>
            Go there
          </Button>
        )}
      </p>
      {rows.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>field</th>
              <th>this log</th>
              <th>the other</th>
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, MAX_ROWS).map(({ field, left, right }) => (
              <tr key={field}>
                <th>{field}</th>
                <td>{`${left}` || 'none'}</td>
                <td>{`${right}` || 'none'}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {rows.length > MAX_ROWS && <p>and {rows.length - MAX_ROWS} more</p>}
    </section>
  );
}
