import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Room, RoomStats } from '../../net/types.ts';
import type { GameView } from '../../view/game-view.ts';
import type { DebugToggles } from '../../view/level-view.ts';
import { Button } from '../ui/button.tsx';
import { Slider, Toggle } from '../ui/fields.tsx';

const REFRESH_MS = 250;
const GRAPH = { width: 240, height: 48 };
/** The graph's top is at least this many ticks, so that one small rollback does not look like a mountain. */
const LOWEST_GRAPH_TOP = 8;
const LAG = { min: 0, max: 500, step: 10, format: (value: number) => `${value} ms` };
const LOSS = { min: 0, max: 50, step: 1, format: (value: number) => `${value}%` };
const COLUMNS = ['Peer', 'Ping', 'Jitter', 'Loss', 'B/s out', 'B/s in'];
const TOGGLES: [keyof DebugToggles, string][] = [
  ['wireframe', 'Wireframe'],
  ['textures', 'Textures'],
  ['lightmaps', 'Lightmaps'],
  ['frozenCulling', 'Freeze culling'],
];

function Links({ room, links }: { room: Room; links: RoomStats['links'] }) {
  return (
    <table>
      <tbody>
        <tr>
          {COLUMNS.map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
        {links.map((link) => (
          <tr key={link.memberId}>
            <td>
              <bdi>{room.members.find(({ id }) => id === link.memberId)?.name ?? '?'}</bdi>
            </td>
            <td>{Math.round(link.pingMs)} ms</td>
            <td>{Math.round(link.jitterMs)} ms</td>
            <td>{Math.round(link.lossPercent)}%</td>
            <td>{Math.round(link.sentBytesPerSecond)}</td>
            <td>{Math.round(link.receivedBytesPerSecond)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Rollbacks({ stats }: { stats: RoomStats }) {
  const { rollbackDepths: depths } = stats;
  const deepest = Math.max(0, ...depths);
  const refused = Object.values(stats.droppedPackets).reduce((sum, count) => sum + count, 0);
  const graph = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const paper = graph.current?.getContext('2d');
    if (!paper) return;
    paper.clearRect(0, 0, GRAPH.width, GRAPH.height);
    paper.fillStyle = getComputedStyle(paper.canvas).color;
    const pixelsPerTick = GRAPH.height / Math.max(LOWEST_GRAPH_TOP, deepest);
    for (const [index, depth] of depths.entries()) {
      paper.fillRect(GRAPH.width - depths.length + index, GRAPH.height, 1, -depth * pixelsPerTick);
    }
  });
  const lines = [
    `Ticks of input delay: ${stats.inputDelay} · stalled: ${stats.stalledTicks}`,
    `Desyncs: ${stats.desyncs} · bad packets: ${refused}`,
    `Rollbacks: ${stats.rollbacks} · deepest below, in ticks: ${deepest}`,
  ];
  return (
    <>
      <p>{lines.join('\n')}</p>
      <canvas ref={graph} {...GRAPH} role="img" aria-label="Rollback depth" />
    </>
  );
}

interface DiagnosticsProps {
  room: Room;
  view: GameView;
  /** How many frames have been drawn so far. */
  countFrames(): number;
  onClose(): void;
}

/** The F3 panel: how the links and the drawing are doing, and ways to make them worse. */
export function Diagnostics({ room, view, countFrames, onClose }: DiagnosticsProps) {
  // The room and the view keep these figures as plain fields, so the panel reads them again by the clock.
  const reading = useSignal({ stats: room.stats(), framesPerSecond: 0 });
  useLayoutEffect(() => {
    let last = { frames: countFrames(), atMs: Date.now() };
    const timer = setInterval(() => {
      const next = { frames: countFrames(), atMs: Date.now() };
      const framesPerSecond = (1000 * (next.frames - last.frames)) / Math.max(1, next.atMs - last.atMs);
      reading.value = { stats: room.stats(), framesPerSecond };
      last = next;
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [room]);
  const changing =
    <Value,>(change: (value: Value) => unknown) =>
    (value: Value) => {
      change(value);
      reading.value = { ...reading.value };
    };
  const impair = (key: keyof Room['impairment']) =>
    changing((value: number) => Object.assign(room, { impairment: { ...room.impairment, [key]: value } }));

  const { stats, framesPerSecond } = reading.value;
  const { drawCalls, visibleFaces, frameMs, resolution } = view.stats;
  const drawing = [
    `${Math.round(framesPerSecond)} frames/s · ${frameMs.toFixed(1)} ms · resolution ${resolution.toFixed(2)}`,
    `${drawCalls} draw calls · ${visibleFaces} visible faces`,
  ];
  return (
    <section class="diagnostics bar" aria-label="Diagnostics">
      <header class="row">
        <b class="grow">Diagnostics</b>
        <Button look="small" aria-label="Close diagnostics" onClick={onClose}>
          Close
        </Button>
      </header>
      {stats.links.length > 0 && <Links room={room} links={stats.links} />}
      <Rollbacks stats={stats} />
      <Slider label="Added lag" {...LAG} value={room.impairment.lagMs} onChange={impair('lagMs')} />
      <Slider
        label="Added loss"
        {...LOSS}
        value={room.impairment.lossPercent}
        onChange={impair('lossPercent')}
      />
      <p>{drawing.join('\n')}</p>
      <div class="toggles">
        {TOGGLES.map(([key, label]) => (
          <Toggle
            key={key}
            label={label}
            value={view.debug[key]}
            onChange={changing((value: boolean) => Object.assign(view.debug, { [key]: value }))}
          />
        ))}
      </div>
      <p class="tip">Escape frees the mouse for these.</p>
    </section>
  );
}
