// The viewer's inspector: each seat's command, and the world's fields by name. It is loaded when first opened.

import './inspector.css';
import type { ReadonlySignal } from '@preact/signals';
import { useLayoutEffect, useState } from 'preact/hooks';
import { freezeTagCodec } from '../../../replay/freeze-tag/codec.ts';
import type { Playback } from '../../../replay/freeze-tag/playback.ts';
import { FileButton } from '../../ui/button.tsx';
import { useDroppedFiles } from '../../ui/files.ts';
import type { NamedReplay } from '../open-files.ts';
import { Comparison } from './comparison.ts';
import { Difference } from './difference.tsx';
import { FieldName, SeatName } from './field-name.tsx';

/** The list is drawn anew on every tick. */
const MAX_FIELDS = 120;

export interface InspectorProps {
  playback: Playback;
  /** What the player knows the replay by. */
  name: string;
  /** Changes when the playback has moved. */
  shownTick: ReadonlySignal<number>;
  followedSeat: ReadonlySignal<number>;
  isOpen: ReadonlySignal<boolean>;
  /** A log to compare this one with at once. */
  other?: NamedReplay;
  closed: AbortSignal;
  onJump(tick: number): void;
  /** Shows these in place of this replay. */
  onOpen(files: File[]): void;
}

function Commands({ playback, shownTick }: InspectorProps) {
  const { nextRow, replay } = playback;
  const commands =
    nextRow && freezeTagCodec.changesBetween(replay.header, new Int32Array(nextRow.length), nextRow);
  const seats = Array.from({ length: 2 * replay.header.rules.teamSize }, (_, seat) =>
    Object.entries(commands?.[seat] ?? {}).map((field) => field.join('\u00a0')),
  );
  return (
    <section class="commands">
      <h3>Commands at tick {shownTick.value}</h3>
      <table>
        <tbody>
          {seats.map((fields, seat) => (
            <tr key={seat}>
              <th>
                <SeatName {...{ playback, seat }} />
              </th>
              <td>{nextRow ? fields.join(', ') || 'nothing' : 'the log ends here'}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Fields({ playback, shownTick, followedSeat }: InspectorProps) {
  const { world } = playback;
  const [filter, setFilter] = useState('');
  const wanted = filter.trim().toLowerCase();
  const player = `players[${followedSeat.value}].`;
  const isListed = (name: string) =>
    wanted ? name.toLowerCase().includes(wanted) : name.startsWith(player) || name.startsWith('game.');
  const listed = world.layout.names.flatMap((name, at) =>
    isListed(name) ? [[name, world.words[at]] as const] : [],
  );
  return (
    <section class="fields">
      <h3>Fields at tick {shownTick.value}</h3>
      <input
        type="search"
        aria-label="Find a field"
        placeholder="Find a field, such as velocity"
        value={filter}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        // Typing must not work the viewer's keys.
        onKeyDown={(event) => event.stopPropagation()}
      />
      <table>
        <tbody>
          {listed.slice(0, MAX_FIELDS).map(([name, value]) => (
            <tr key={name}>
              <FieldName playback={playback} field={name} />
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {listed.length === 0 && <p>No field has that in its name.</p>}
      {listed.length > MAX_FIELDS && <p>and {listed.length - MAX_FIELDS} more</p>}
    </section>
  );
}

export function Inspector(props: InspectorProps) {
  const { playback, name, other, closed, isOpen, onJump, onOpen } = props;
  const [comparison] = useState(() => new Comparison(playback, onJump, closed));
  // Two logs are to be compared with each other.
  const compare = (files: File[]) => (files.length > 1 ? onOpen(files) : void comparison.start(files[0]));
  useLayoutEffect(() => other && void comparison.start(other), [other]);
  useDroppedFiles(isOpen.value ? { replays: compare } : {});
  const progress = comparison.progress.value;
  return (
    isOpen.value && (
      <aside class="bar inspector" aria-label="Inspector">
        <FileButton look="small" onFiles={compare}>
          Compare with another log
        </FileButton>
        {progress && <Difference {...{ playback, name, progress, onJump }} />}
        <Commands {...props} />
        <Fields {...props} />
      </aside>
    )
  );
}
