// The leader's edits to a match's record of who holds each seat. Like those to the spans, each is for a tick still ahead.

import { samePlayer } from '../extras.ts';
import { MAX_SEATS } from '../game.ts';
import { seatedPlayers } from '../membership/room-state.ts';
import type { PlayerChange } from '../rollback/extras-log.ts';
import { OPEN } from '../rollback/seat-spans.ts';
import { MAX_PLAYER_CHANGES } from '../wire/messages.ts';
import type { MatchRecord, RoomState } from '../wire/records.ts';

/** The room state is sent whole. With this much in changes that have been overtaken, a change of data waits. */
const MAX_HISTORY_BYTES = 1000;
const CHANGE_BYTES = 50;

export const lastChangeOf = ({ players }: MatchRecord, seat: number): PlayerChange | undefined =>
  players.findLast((change) => change.seat === seat);

/** Brings the record up to date with the members. Returns whether it changed. */
export function notePlayers(draft: RoomState, match: MatchRecord, earliestTick: number): boolean {
  const seated = seatedPlayers(draft);
  const before = match.players;
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const player = seated[seat] ?? null;
    const noted = (lastChangeOf(match, seat) ?? { player: match.seated[seat] }).player;
    if (samePlayer(noted, player) || match.players.length === MAX_PLAYER_CHANGES) continue;
    const isSameHolder = noted?.id === player?.id;
    if (isSameHolder && historyBytes(match) > MAX_HISTORY_BYTES) continue;
    // A seat has a holder on every tick on which it has a command.
    const ended = match.spans.filter((span) => !isSameHolder && span.seat === seat && span.until !== OPEN);
    const from = Math.max(earliestTick, match.players.at(-1)?.from ?? 0, ...ended.map(({ until }) => until));
    const kept = match.players.filter((change) => change.seat !== seat || change.from < from);
    match.players = [...kept, { seat, from, player }];
  }
  return match.players !== before;
}

/** Drops the changes that were overtaken before a tick. */
export function forgetOldPlayers(match: MatchRecord, tick: number): void {
  match.players = match.players.filter(({ seat, from }, _, changes) => {
    const next = changes.find((change) => change.seat === seat && change.from > from);
    if (!next || next.from >= tick) return true;
    match.horizon = Math.max(match.horizon, next.from);
    return false;
  });
}

function historyBytes(match: MatchRecord): number {
  const overtaken = match.players.filter((change) => change !== lastChangeOf(match, change.seat));
  return overtaken.reduce((sum, { player }) => sum + CHANGE_BYTES + (player?.data.length ?? 0), 0);
}
