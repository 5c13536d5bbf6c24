import { element, freshPen } from '../dom.ts';
import type { AnySimulation } from '../net/game.ts';
import type { Room } from '../net/types.ts';
import { handleOf, KEPT_TICKS, TickHistory } from './tick-history.ts';

const NAMES_PX = 58;
const ROW_PX = 16;
const RULER_PX = 18;
const RESIMULATED_PX = 4;

const shorten = (name: string) => name.replace(/^(.{7}).{2,}$/su, '$1…');

/** Who a peer is in its room, such as `host · leads`. */
export function describeRole<S extends AnySimulation>(room: Room<S>): string {
  if (room.phase !== 'match') return room.closeReason ?? room.phase;
  const { roster } = handleOf(room);
  const leader = roster.roomState?.members.find(({ entry }) => entry === roster.roomState?.leader);
  const role = roster.isLeader
    ? 'leads'
    : leader && leader !== roster.me
      ? `follows ${leader.name}`
      : 'has no leader';
  return [room.isCoordinator && 'host', room.me?.seat === null && 'watches', role]
    .filter(Boolean)
    .join(' · ');
}

/** A room's recent ticks, with the present at the right: a row for each player, under a bar for the rollbacks. */
export class Strip<S extends AnySimulation> {
  /** Each kind's colour, and what the legend calls it. */
  static readonly KINDS = {
    confirmed: ['#35b88a', 'confirmed'],
    known: ['#cfeaff', 'known'],
    guessed: ['#ffd23c', 'guessed'],
    wrong: ['#ff5d8f', 'guessed wrong'],
    resimulated: ['#ff9a52', 'resimulated'],
    filled: ['#8f7bff', 'filled'],
  } as const;

  static legend(): HTMLElement {
    const entries = Object.values(Strip.KINDS).map(([colour, text]) => {
      const swatch = element('span', '', '■ ');
      swatch.style.color = colour;
      return element('span', '', swatch, text);
    });
    return element('p', 'legend', ...entries);
  }

  readonly canvas = element('canvas', 'strip');

  constructor(
    private readonly room: Room<S>,
    private readonly tickPx = 6,
    readonly history = new TickHistory(room),
  ) {
    this.canvas.setAttribute('role', 'img');
    this.canvas.setAttribute('aria-label', 'Recent ticks');
  }

  draw(): void {
    const { canvas, history, room, tickPx } = this;
    const { match, members } = room;
    const seats = history.seats();
    const top = RESIMULATED_PX + 2;
    const bottom = top + Math.max(2, seats.length) * ROW_PX;
    canvas.style.height = `${bottom + RULER_PX}px`;
    const pen = freshPen(canvas);
    if (!pen || !match) return;
    const right = canvas.clientWidth;
    const first = Math.max(0, match.tick - Math.min(KEPT_TICKS, Math.floor((right - NAMES_PX) / tickPx)));
    const xOf = (tick: number) => right - (match.tick - tick) * tickPx;
    for (let tick = first; tick < match.tick; tick++) {
      pen.fillStyle = Strip.KINDS.resimulated[0];
      if (history.isResimulated(tick)) pen.fillRect(xOf(tick), 0, tickPx, RESIMULATED_PX);
      for (const [row, seat] of seats.entries()) {
        const kind = history.kindAt(tick, seat);
        if (!kind) continue;
        pen.fillStyle = Strip.KINDS[kind][0];
        pen.fillRect(xOf(tick), top + row * ROW_PX, tickPx - 1, ROW_PX - 2);
      }
    }

    const { color, fontFamily } = getComputedStyle(canvas);
    Object.assign(pen, { fillStyle: color, textBaseline: 'middle' });
    for (const [row, seat] of seats.entries()) {
      const name = members.find((member) => member.seat === seat)?.name ?? `seat ${seat}`;
      pen.font = `${match.seats.includes(seat) ? 'bold ' : ''}12px ${fontFamily}`;
      pen.fillText(shorten(name), 0, top + (row + 0.5) * ROW_PX, NAMES_PX - 4);
    }
    pen.font = `12px ${fontFamily}`;
    const ahead = match.tick - match.confirmedTick;
    const rulerY = bottom + RULER_PX / 2;
    pen.fillText(`tick ${match.tick}`, 0, rulerY);
    if (match.confirmedTick >= first) pen.fillRect(xOf(match.confirmedTick) - 1.5, 0, 1.5, bottom + 2);
    pen.textAlign = 'right';
    pen.fillText(`${ahead} unconfirmed · now`, right, rulerY);
  }
}
