import type { Playback } from '../../../replay/freeze-tag/playback.ts';

/** Counts from 1, as the list of cameras and its keys do. */
export function SeatName({ playback, seat }: { playback: Playback; seat: number }) {
  return (
    <>
      {seat + 1} · <bdi>{playback.names[seat] ?? 'bot'}</bdi>
    </>
  );
}

/** A field's own name counts seats from 0, so it is shown only on hovering. */
export function FieldName({ playback, field }: { playback: Playback; field: string }) {
  const [, seat, name] = /^(?:players|commands)\[(\d+)\]\.(.*)/.exec(field) ?? [];
  if (!name) return <th>{field}</th>;
  return (
    <th title={field}>
      <SeatName playback={playback} seat={Number(seat)} />: {name}
    </th>
  );
}
