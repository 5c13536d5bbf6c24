import type { ReplayDiff } from '../../../replay/diff.ts';
import type { Playback } from '../../../replay/freeze-tag/playback.ts';
import { Button } from '../../ui/button.tsx';
import type { Progress } from './comparison.ts';
import { FieldName } from './field-name.tsx';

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
  const wrong = left === resimulated ? "B's peer" : right === resimulated ? "A's peer" : 'both peers';
  return `They first differ at tick ${tick}: the commands agree, but ${wrong} had gone wrong by then.`;
}

function Rows({
  heading,
  rows,
  playback,
}: {
  heading: string;
  rows: ReplayDiff['fields'];
  playback: Playback;
}) {
  if (rows.length === 0) return null;
  return (
    <tbody>
      <tr class="heading">
        <th>{heading}</th>
        <th>A</th>
        <th>B</th>
      </tr>
      {rows.slice(0, MAX_ROWS).map(({ field, left, right }) => (
        <tr key={field}>
          <FieldName {...{ playback, field }} />
          <td>{`${left}` || 'none'}</td>
          <td>{`${right}` || 'none'}</td>
        </tr>
      ))}
      {rows.length > MAX_ROWS && (
        <tr>
          <th>and {rows.length - MAX_ROWS} more</th>
        </tr>
      )}
    </tbody>
  );
}

/** Commands that differ show in the fields only once they have been run. */
function Table({ diff, playback }: { diff: ReplayDiff; playback: Playback }) {
  const { settings, commands, fields } = diff;
  const tick = diff.tick ?? 0;
  const when = commands.length > 0 ? `${tick + 1}, after them` : tick;
  return (
    <table>
      <Rows heading="Settings" rows={settings} playback={playback} />
      <Rows heading={`Commands at tick ${tick}`} rows={commands} playback={playback} />
      <Rows heading={`Fields at tick ${when}`} rows={fields} playback={playback} />
    </table>
  );
}

interface DifferenceProps {
  playback: Playback;
  /** Of the log that is being watched. */
  name: string;
  progress: Progress;
  onJump(tick: number): void;
}

export function Difference({ playback, name, progress, onJump }: DifferenceProps) {
  const diff = 'diff' in progress ? progress.diff : undefined;
  const tick = diff?.tick ?? null;
  return (
    <section class="difference">
      <h3>
        A is <bdi>{name}</bdi>, which is showing
        <br />B is <bdi>{progress.name}</bdi>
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
      {diff && <Table {...{ diff, playback }} />}
    </section>
  );
}
