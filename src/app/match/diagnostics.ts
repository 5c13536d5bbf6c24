import type { Room, RoomStats } from '../../net/types.ts';
import type { GameView } from '../../view/game-view.ts';
import type { DebugToggles } from '../../view/level-view.ts';
import { type Child, el, fill, userText } from '../ui/dom.ts';
import { slider, toggle } from '../ui/fields.ts';

const REFRESH_MS = 250;
const GRAPH = { width: 240, height: 48 };
/** The graph's top is at least this many ticks, so that one small rollback does not look like a mountain. */
const LOWEST_GRAPH_TOP = 8;
const LAG = { min: 0, max: 500, step: 10, format: (value: number) => `${value} ms` };
const LOSS = { min: 0, max: 50, step: 1, format: (value: number) => `${value}%` };
const TOGGLES: Record<keyof DebugToggles, string> = {
  wireframe: 'Wireframe',
  textures: 'Textures',
  lightmaps: 'Lightmaps',
  frozenCulling: 'Freeze culling',
};

function tableRow(cell: 'th' | 'td', ...values: Child[]): HTMLElement {
  return el('tr', {}, ...values.map((value) => el(cell, {}, value)));
}

/** The F3 panel: how the links and the drawing are doing, and ways to make them worse. */
export class Diagnostics {
  readonly element: HTMLElement;
  private readonly links = el('table');
  private readonly netFacts = el('p');
  private readonly drawFacts = el('p');
  private readonly graph = el('canvas', { ...GRAPH, role: 'img', 'aria-label': 'Rollback depth' });
  private frames = 0;
  private sinceRefreshMs = 0;

  constructor(
    private readonly room: Room,
    private readonly view: GameView,
  ) {
    const impair = (key: keyof Room['impairment']) => (value: number) => {
      room.impairment = { ...room.impairment, [key]: value };
    };
    const toggles = (Object.keys(TOGGLES) as (keyof DebugToggles)[]).map(
      (key) =>
        toggle(TOGGLES[key], view.debug[key], (value) => Object.assign(view.debug, { [key]: value })).element,
    );
    this.element = el(
      'section',
      { className: 'diagnostics bar', hidden: true, 'aria-label': 'Diagnostics' },
      this.links,
      this.netFacts,
      this.graph,
      slider('Added lag', LAG, room.impairment.lagMs, impair('lagMs')).element,
      slider('Added loss', LOSS, room.impairment.lossPercent, impair('lossPercent')).element,
      this.drawFacts,
      el('div', 'toggles', ...toggles),
      el('p', 'tip', 'Escape frees the mouse for these.'),
    );
  }

  flip(): void {
    this.element.hidden = !this.element.hidden;
  }

  update(elapsedMs: number): void {
    if (this.element.hidden) return;
    this.frames++;
    this.sinceRefreshMs += elapsedMs;
    if (this.sinceRefreshMs < REFRESH_MS) return;
    const stats = this.room.stats();
    const { drawCalls, visibleFaces, frameMs, resolution } = this.view.stats;
    this.showLinks(stats);
    this.showRollbacks(stats);
    this.drawFacts.textContent = [
      `${Math.round((this.frames * 1000) / this.sinceRefreshMs)} frames/s · ${frameMs.toFixed(1)} ms · resolution ${resolution.toFixed(2)}`,
      `${drawCalls} draw calls · ${visibleFaces} visible faces`,
    ].join('\n');
    this.frames = this.sinceRefreshMs = 0;
  }

  private showLinks({ links }: RoomStats): void {
    const rows = links.map((link) =>
      tableRow(
        'td',
        userText(this.room.members.find(({ id }) => id === link.memberId)?.name ?? '?'),
        `${Math.round(link.pingMs)} ms`,
        `${Math.round(link.jitterMs)} ms`,
        `${Math.round(link.lossPercent)}%`,
        `${Math.round(link.sentBytesPerSecond)}`,
        `${Math.round(link.receivedBytesPerSecond)}`,
      ),
    );
    fill(
      this.links,
      rows.length > 0 && tableRow('th', 'Peer', 'Ping', 'Jitter', 'Loss', 'B/s out', 'B/s in'),
      ...rows,
    );
  }

  private showRollbacks(stats: RoomStats): void {
    const { rollbackDepths: depths } = stats;
    const deepest = Math.max(0, ...depths);
    const refused = Object.values(stats.droppedPackets).reduce((sum, count) => sum + count, 0);
    this.netFacts.textContent = [
      `Ticks of input delay: ${stats.inputDelay} · stalled: ${stats.stalledTicks}`,
      `Desyncs: ${stats.desyncs} · bad packets: ${refused}`,
      `Rollbacks: ${stats.rollbacks} · deepest below, in ticks: ${deepest}`,
    ].join('\n');
    const paper = this.graph.getContext('2d');
    if (!paper) return;
    paper.clearRect(0, 0, GRAPH.width, GRAPH.height);
    paper.fillStyle = getComputedStyle(this.graph).color;
    const pixelsPerTick = GRAPH.height / Math.max(LOWEST_GRAPH_TOP, deepest);
    for (const [index, depth] of depths.entries()) {
      paper.fillRect(GRAPH.width - depths.length + index, GRAPH.height, 1, -depth * pixelsPerTick);
    }
  }
}
