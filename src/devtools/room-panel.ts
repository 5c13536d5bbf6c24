import { element, setText } from '../dom.ts';
import type { AnySimulation } from '../net/game.ts';
import type { Room, RoomStats } from '../net/types.ts';
import { describeRole, Strip } from './strip.ts';

export const LOSS = { max: 50, step: 1, unit: '%' };
/** Figures that changed on every frame could not be read. */
const REFRESH_MS = 250;
const COLUMNS = ['Peer', 'Ping', 'Jitter', 'Loss', 'B/s out', 'B/s in'];

export function describeRollbacks({ rollbacks, rollbackDepths, inputDelay, desyncs }: RoomStats): string {
  const deepest = Math.max(...rollbackDepths);
  return `Rollbacks: ${rollbacks} · up to ${deepest} ticks redone\nInput delay: ${inputDelay} ticks · desyncs: ${desyncs}`;
}

/** What a real room is doing: its strip, who leads, its counters and its links. Whoever shows it styles it. */
export class RoomPanel<S extends AnySimulation> {
  /** Each key of `Room.impairment`, with a label and a scale for its slider. */
  static readonly SLIDERS = [
    ['lagMs', 'Added lag', { max: 500, step: 10, unit: ' ms' }],
    ['lossPercent', 'Added loss', LOSS],
  ] as const;

  readonly element: HTMLElement;
  private readonly strip: Strip<S>;
  private readonly counters = element('p', 'counters');
  private readonly table = element('table');
  private sinceRefreshMs = REFRESH_MS;

  constructor(private readonly room: Room<S>) {
    this.strip = new Strip(room, 4);
    this.element = element('div', 'room-panel', this.strip.canvas, Strip.legend(), this.counters, this.table);
  }

  draw(elapsedMs: number): void {
    this.strip.draw();
    this.sinceRefreshMs += elapsedMs;
    if (this.sinceRefreshMs < REFRESH_MS) return;
    this.sinceRefreshMs = 0;
    const stats = this.room.stats();
    const refused = Object.values(stats.droppedPackets).reduce((sum, count) => sum + count, 0);
    const lines = [
      `This peer: ${describeRole(this.room)}`,
      describeRollbacks(stats),
      `Stalled: ${stats.stalledTicks} ticks · bad packets: ${refused}`,
    ];
    setText(this.counters, lines.join('\n'));
    this.table.hidden = stats.links.length === 0;
    this.table.replaceChildren(
      element('tr', '', ...COLUMNS.map((column) => element('th', '', column))),
      ...stats.links.map((link) => this.rowOf(link)),
    );
  }

  close(): void {
    this.strip.history.stop();
    this.element.remove();
  }

  private rowOf(link: RoomStats['links'][number]): HTMLElement {
    const cells = [
      element('bdi', '', this.room.members.find(({ id }) => id === link.memberId)?.name ?? '?'),
      `${Math.round(link.pingMs)} ms`,
      `${Math.round(link.jitterMs)} ms`,
      `${Math.round(link.lossPercent)}%`,
      `${Math.round(link.sentBytesPerSecond)}`,
      `${Math.round(link.receivedBytesPerSecond)}`,
    ];
    return element('tr', '', ...cells.map((cell) => element('td', '', cell)));
  }
}
