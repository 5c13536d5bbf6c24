import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { RoomPanel } from '../../api/devtools.ts';
import type { Room } from '../../api/net.ts';
import { everyFrame } from '../../dom.ts';
import type { GameView } from '../../view/game-view.ts';
import type { DebugToggles } from '../../view/level-view.ts';
import { Button } from '../ui/button.tsx';
import { Slider, Toggle } from '../ui/fields.tsx';

const REFRESH_MS = 250;
const TOGGLES: [keyof DebugToggles, string][] = [
  ['wireframe', 'Wireframe'],
  ['textures', 'Textures'],
  ['lightmaps', 'Lightmaps'],
  ['frozenCulling', 'Freeze culling'],
];

/** The panel that `showOverlay` gives any game. */
function Netcode({ room }: { room: Room }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const panel = new RoomPanel(room);
    host.current?.append(panel.element);
    panel.draw(0);
    const stop = everyFrame((elapsedMs) => panel.draw(elapsedMs));
    return () => {
      stop();
      panel.close();
    };
  }, [room]);
  return <div ref={host} />;
}

interface DiagnosticsProps {
  room: Room;
  view: GameView;
  /** How many frames have been drawn so far. */
  countFrames(): number;
  onSaveReplay(): void;
  /** Given once there is a report. */
  onSaveReport?: (() => void) | undefined;
  onClose(): void;
}

/** The F3 panel: how the links and the drawing are doing, and ways to make them worse. */
export function Diagnostics(props: DiagnosticsProps) {
  const { room, view, countFrames, onSaveReplay, onSaveReport, onClose } = props;
  // The room and the view keep these figures as plain fields, so the panel reads them again by the clock.
  const reading = useSignal({ framesPerSecond: 0 });
  useLayoutEffect(() => {
    let last = { frames: countFrames(), atMs: Date.now() };
    const timer = setInterval(() => {
      const next = { frames: countFrames(), atMs: Date.now() };
      const framesPerSecond = (1000 * (next.frames - last.frames)) / Math.max(1, next.atMs - last.atMs);
      reading.value = { framesPerSecond };
      last = next;
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [room]);
  const change = (target: object, changes: object) => {
    Object.assign(target, changes);
    reading.value = { ...reading.value };
  };

  const { drawCalls, visibleFaces, frameMs, resolution } = view.stats;
  const drawing = [
    `${Math.round(reading.value.framesPerSecond)} frames/s · ${frameMs.toFixed(1)} ms · resolution ${resolution.toFixed(2)}`,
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
      <Netcode room={room} />
      {room.members.every(({ isMe }) => isMe) ? (
        <p class="alone">
          Nobody else is here, so nothing is guessed or rolled back. To watch that happen, choose See the
          rollback on the title screen.
        </p>
      ) : (
        RoomPanel.SLIDERS.map(([key, label, { unit, ...range }]) => (
          <Slider
            key={key}
            {...{ label, min: 0, ...range }}
            format={(value) => `${value}${unit}`}
            value={room.impairment[key]}
            onChange={(value) => change(room, { impairment: { ...room.impairment, [key]: value } })}
          />
        ))
      )}
      <p>{drawing.join('\n')}</p>
      <div class="toggles">
        {TOGGLES.map(([key, label]) => (
          <Toggle
            key={key}
            label={label}
            value={view.debug[key]}
            onChange={(value) => change(view.debug, { [key]: value })}
          />
        ))}
      </div>
      <div class="row">
        <Button look="small" onClick={onSaveReplay}>
          Save the replay
        </Button>
        {onSaveReport && (
          <Button look="small" onClick={onSaveReport}>
            Save the desync report
          </Button>
        )}
      </div>
      <p class="tip">Escape frees the mouse for these.</p>
    </section>
  );
}
