// The report's pictures, as SVG. They share one time axis, so that a moment lines up from top to bottom.

import type { Bin, Lane, Mark, RunTimeline } from '../../../lab/timeline.ts';
import { html, type Markup } from './markup.ts';

const WIDTH = 1100;
const LEFT = 76;
const RIGHT = 14;
const AXIS_HEIGHT = 22;
const LANE = { height: 62, faults: 0, bars: 13, barsHeight: 32, late: 47 };
const NETWORK_HEIGHT = 24;
const PLOT = { top: 10, height: 130 };

export const colourOf = (machine: number): string => `hsl(${(210 + machine * 137.5) % 360} 65% 48%)`;
const seconds = (ms: number) => `${(ms / 1000).toFixed(2)} s`;

/** The least of 1, 2, 5, 10, 20 and so on that is at least `value`. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

/** The stretches of bins that pass a test, each from its first bin to the one after its last. */
function stretches({ bins }: Lane, test: (bin: Bin) => boolean): [number, number][] {
  const found: [number, number][] = [];
  for (const [index, bin] of bins.entries()) {
    if (!bin || !test(bin)) continue;
    const last = found.at(-1);
    if (last?.[1] === index) last[1]++;
    else found.push([index, index + 1]);
  }
  return found;
}

export class Charts {
  private readonly spanMs: number;

  constructor(
    private readonly timeline: RunTimeline,
    private readonly failedAtMs?: number,
  ) {
    this.spanMs = timeline.endMs + timeline.binMs;
  }

  lanes(): Markup {
    const { lanes, faults } = this.timeline;
    const isAt = (lane: Lane, { text }: Mark) => new RegExp(`\\b${lane.name}\\b`).test(text);
    const shared = faults.filter((fault) => !lanes.some((lane) => isAt(lane, fault)));
    const scale = roundUp(this.highest((bin) => bin.depth));
    return this.frame(
      'A lane for each peer',
      NETWORK_HEIGHT + lanes.length * LANE.height,
      html`<text class="name" x="0" y="15">network</text><g transform="translate(0 6)">${shared.map((fault) => this.fault(fault))}</g>
${lanes.map((lane, machine) =>
  this.lane(
    lane,
    machine,
    faults.filter((fault) => isAt(lane, fault)),
    scale,
  ),
)}`,
    );
  }

  plot(label: string, read: (bin: Bin) => number): Markup {
    const top = roundUp(this.highest(read));
    const y = (value: number) => PLOT.top + PLOT.height * (1 - value / top);
    const line = (lane: Lane, [from, to]: [number, number]) =>
      lane.bins
        .slice(from, to)
        .map((bin, at) => html`${this.xOfBin(from + at + 0.5)},${y(read(bin as Bin))} `);
    return this.frame(
      label,
      PLOT.top + PLOT.height,
      html`${[0, top / 2, top].map(
        (value) =>
          html`<line class="grid" x1="${LEFT}" x2="${WIDTH - RIGHT}" y1="${y(value)}" y2="${y(value)}"/><text x="${LEFT - 8}" y="${y(value) + 4}" text-anchor="end">${value}</text>`,
      )}
${this.timeline.lanes.map((lane, machine) =>
  stretches(lane, (bin) => bin.isInMatch).map(
    (stretch) =>
      html`<polyline stroke="${colourOf(machine)}" points="${line(lane, stretch)}"><title>${lane.name}</title></polyline>`,
  ),
)}`,
    );
  }

  private lane(lane: Lane, machine: number, faults: readonly Mark[], scale: number): Markup {
    const floor = LANE.bars + LANE.barsHeight;
    const band = (kind: string, text: string, y: number, height: number, test: (bin: Bin) => boolean) =>
      stretches(lane, test).map(([from, to]) => {
        const { binMs } = this.timeline;
        const mark = { atMs: from * binMs, durationMs: (to - from) * binMs, text: `${lane.name} ${text}` };
        return this.box(kind, mark, y, height);
      });
    const bars = lane.bins.map((bin, index) =>
      bin?.depth
        ? html`M${this.xOfBin(index)} ${floor}v${(-LANE.barsHeight * bin.depth) / scale}H${this.xOfBin(index + 1)}V${floor}`
        : '',
    );
    return html`<g transform="translate(0 ${NETWORK_HEIGHT + machine * LANE.height})">
<line class="grid" x1="0" x2="${WIDTH - RIGHT}"/><text class="name" x="0" y="28">${lane.name}</text><text x="0" y="43">0 to ${scale}</text>
${band('playing', 'is in the match', LANE.bars, LANE.barsHeight, (bin) => bin.isInMatch)}
<path fill="${colourOf(machine)}" pointer-events="none" d="${bars}"/>
${band('coordinator', 'is the coordinator', LANE.late + 7, 4, (bin) => bin.isCoordinator)}
${band('late', 'has late commands', LANE.late, 5, (bin) => bin.isLate)}
<g transform="translate(0 3)">${faults.map((fault) => this.fault(fault))}</g>
${lane.events.map(
  ({ atMs, text }) =>
    html`<circle class="event" cx="${this.x(atMs)}" cy="${LANE.bars + 8}" r="4.5"><title>${seconds(atMs)}: ${lane.name} ${text}</title></circle>`,
)}</g>`;
  }

  private fault(fault: Mark): Markup {
    return this.box(fault.durationMs > 0 ? 'fault' : 'fault sudden', fault, LANE.faults, 8);
  }

  private box(kind: string, { atMs, durationMs, text }: Mark, y: number, height: number): Markup {
    const width = Math.max(4, this.x(atMs + durationMs) - this.x(atMs));
    const title = `${seconds(atMs)}: ${text}${durationMs > 0 ? `, for ${seconds(durationMs)}` : ''}`;
    return html`<rect class="${kind}" x="${this.x(atMs)}" y="${y}" width="${width}" height="${height}"><title>${title}</title></rect>`;
  }

  private frame(label: string, height: number, content: Markup): Markup {
    const stepMs = roundUp(this.spanMs / 14);
    const times = Array.from({ length: Math.floor(this.spanMs / stepMs) + 1 }, (_, at) => at * stepMs);
    const failedX = this.failedAtMs !== undefined && this.x(this.failedAtMs);
    return html`<svg viewBox="0 0 ${WIDTH} ${height + AXIS_HEIGHT}" role="img" aria-label="${label}">
${times.map(
  (ms) =>
    html`<line class="grid" x1="${this.x(ms)}" x2="${this.x(ms)}" y2="${height}"/><text x="${this.x(ms)}" y="${height + 16}" text-anchor="middle">${ms / 1000} s</text>`,
)}
${content}
${failedX && html`<line class="failure" x1="${failedX}" x2="${failedX}" y2="${height}"><title>The run fails</title></line>`}</svg>`;
  }

  private highest(read: (bin: Bin) => number): number {
    return Math.max(
      0,
      ...this.timeline.lanes.flatMap(({ bins }) => bins.flatMap((bin) => (bin ? read(bin) : []))),
    );
  }

  private x(atMs: number): number {
    return LEFT + (WIDTH - LEFT - RIGHT) * Math.min(1, atMs / this.spanMs);
  }

  private xOfBin(index: number): number {
    return this.x(index * this.timeline.binMs);
  }
}
