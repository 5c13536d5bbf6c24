// `window.coldsnap`: a read-only look at the running game, for tests and for the curious.

import type { Room } from '../../api/net.ts';
import { Status } from '../../sim/body.ts';
import type { Match } from '../../sim/match.ts';
import { seconds, toUnits } from '../../sim/math/fixed.ts';
import { startingTeam } from '../../sim/seats.ts';

import { BOT_NAMES } from '../../view/teams.ts';

const KEPT_TICKS = seconds(10);

/** `checksums` are the world's by tick, as a replay has them. The room's own also cover the bots' memory. */
let watched: { room: Room<Match>; code: string | null; checksums: Map<number, number> } | undefined;

export function reportStatusOf(room: Room<Match>, code: string | null): void {
  const checksums = new Map<number, number>();
  const record = ({ world }: Match, tick: number) => {
    checksums.set(tick, world.checksum());
    checksums.delete(tick - KEPT_TICKS - 1);
  };
  const restart = (simulation: Match, tick: number) => {
    checksums.clear();
    record(simulation, tick);
  };
  watched = { room, code, checksums };
  room.on('matchStart', (match) => restart(match.confirmed, match.confirmedTick));
  room.on('snapshot', restart);
  room.on('confirmed', record);
  room.on('matchEnd', () => checksums.clear());
  room.on('closed', () => {
    if (watched?.room === room) watched = undefined;
  });
}

function playersOf({ match, members }: Room<Match>) {
  if (!match) {
    return members
      .flatMap(({ seat, name }) =>
        seat === null
          ? []
          : [{ seat, name, team: startingTeam(seat), bot: false, frozen: false, position: null }],
      )
      .sort((a, b) => a.seat - b.seat);
  }
  return match.predicted.world.players
    .filter(({ status }) => status !== Status.Absent)
    .map(({ seat, team, bot, status, position }) => ({
      seat,
      name: members.find((member) => member.seat === seat)?.name ?? BOT_NAMES[seat],
      team,
      bot: bot !== 0,
      frozen: status === Status.Frozen,
      position: [position.x, position.y, position.z].map(toUnits),
    }));
}

function status() {
  const room = watched?.room.me ? watched.room : undefined;
  const stats = room?.stats();
  return {
    room: (room && watched?.code) ?? null,
    seat: room?.me?.seat ?? null,
    tick: room?.match?.tick ?? null,
    confirmedTick: room?.match?.confirmedTick ?? null,
    rollbacks: stats?.rollbacks ?? 0,
    deepestRollback: Math.max(0, ...(stats?.rollbackDepths ?? [])),
    desyncs: stats?.desyncs ?? 0,
    players: room ? playersOf(room) : [],
  };
}

export function exposeStatus(): void {
  const checksumAt = (tick: number) => watched?.checksums.get(tick) ?? null;
  Object.defineProperty(window, 'coldsnap', {
    value: Object.freeze({ status, checksumAt }),
    enumerable: true,
  });
}
