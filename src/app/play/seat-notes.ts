// What the game keeps with a seat, for a reload, and for a room that has to be opened again.

import * as v from 'valibot';
import { MAX_LOCAL_PLAYERS, type SeatKeeper } from '../../api/net.ts';
import { notify } from '../ui/notices.tsx';
import type { RoomModel } from './room-model.ts';
import { parseChoices } from './setup.ts';

const Notes = v.object({
  watches: v.fallback(v.boolean(), false),
  mutedIds: v.fallback(v.array(v.string()), []),
  pads: v.fallback(v.pipe(v.array(v.nullable(v.string())), v.maxLength(MAX_LOCAL_PLAYERS)), []),
  choices: v.fallback(v.looseObject({}), {}),
});

export const notesOf = ({ kept }: SeatKeeper) => v.parse(Notes, Object(kept?.notes));

export function keepNotes(model: RoomModel, seat: SeatKeeper): void {
  const { room, chat } = model;
  const { kept } = seat;
  const { watches, mutedIds, pads, choices } = notesOf(seat);
  model.prefersToWatch = watches;
  model.pads = pads;
  chat.muted.value = mutedIds;
  seat.notes = () => ({
    watches: model.prefersToWatch && room.me?.seat === null,
    mutedIds: chat.muted.value,
    pads: model.pads,
    choices: model.facts.choices,
  });
  room.on('joined', () => {
    const isReopened = kept && room.members.every(({ isMe }) => isMe);
    if (!isReopened) return;
    // Release 2 stored the series as `evening`.
    model.choose(parseChoices({ series: choices.evening, ...choices }) ?? {});
    if (kept.wasInMatch)
      notify('Nobody was left to keep the match going, so it has ended. It is saved under Replays.');
    else if (!kept.alone)
      notify('Nobody else was here, so the room has been opened again. Its link still works.');
    if (kept.locked && kept.otherIds.length > 0)
      chat.announce('The room locks again once everyone is back, or in 30 seconds.');
  });
}
