import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Rules } from '../../sim/rules.ts';
import type { ScreenBox } from '../../view/frame.ts';
import { DEGREES_PER_PX } from './aim-help.ts';
import type { Action } from './bindings.ts';
import type { InputSink } from './device.ts';
import { EMOTES } from './emotes.tsx';

/** The name of each action's button, which also chooses its picture. */
export type TouchButtons = Partial<Record<Action, string | false | undefined>>;

export const TOUCH_BUTTONS: Partial<Record<Action, string>> = {
  beam: 'Beam',
  snowball: 'Throw',
  jump: 'Jump',
  slide: 'Slide',
  tag: 'Tag',
  ping: 'Ping',
  scores: 'Scores',
};

/**
 * A beam that fires by itself has no button, since a press could only waste it on a miss. The first that is left is
 * the largest, and shows a tag while an enemy is within reach.
 */
export function attackButtons(rules: Rules, autoFires: boolean, isInReach: boolean): TouchButtons {
  const { beam, snowball, tag } = TOUCH_BUTTONS;
  const throws = rules.snowballAllowed === 1;
  if (autoFires || (throws && !rules.beamAllowed))
    return { beam: false, snowball: throws && (isInReach ? tag : snowball) };
  return { beam: isInReach || !rules.beamAllowed ? tag : beam, snowball: throws && snowball };
}

const STICK_RADIUS_PX = 48;
/** The button is near the edge of the screen, so a swipe that way cannot be long. */
const SWIPE_PX = 20;

interface Drag {
  move(event: PointerEvent): void;
  end(): void;
}

interface ZoneProps {
  class: string;
  role?: 'button';
  'data-mode'?: string;
  children?: ComponentChildren;
  onStart(event: PointerEvent, zone: HTMLElement): Drag;
}

/** Follows one finger at a time from where it lands, wherever it then goes. */
function DragZone({ onStart, ...rest }: ZoneProps) {
  const finger = useRef<{ id: number; drag: Drag } | undefined>(undefined);
  // A button that goes from under a finger lets go.
  useLayoutEffect(() => () => finger.current?.drag.end(), []);
  const lift = (event: PointerEvent) => {
    if (event.pointerId !== finger.current?.id) return;
    (event.currentTarget as HTMLElement).classList.remove('held');
    finger.current.drag.end();
    finger.current = undefined;
  };
  return (
    <div
      {...rest}
      onPointerDown={(event) => {
        event.preventDefault();
        if (finger.current) return;
        // A finger is captured anyway, and asking throws while a touch laptop's mouse is locked.
        if (event.pointerType !== 'touch') event.currentTarget.setPointerCapture(event.pointerId);
        event.currentTarget.classList.add('held');
        finger.current = { id: event.pointerId, drag: onStart(event, event.currentTarget) };
      }}
      onPointerMove={(event) => event.pointerId === finger.current?.id && finger.current.drag.move(event)}
      // Otherwise a flick is a fling, whatever `touch-action` says, and Chromium spends the next tap on stopping it.
      onTouchMove={(event) => event.cancelable && event.preventDefault()}
      onPointerUp={lift}
      onPointerCancel={lift}
    />
  );
}

function lookFrom(controls: InputSink, start: PointerEvent): Drag['move'] {
  let last = start;
  return (event) => {
    if (controls.enabled) {
      controls.look(
        (event.clientX - last.clientX) * DEGREES_PER_PX,
        (last.clientY - event.clientY) * DEGREES_PER_PX,
      );
    }
    last = event;
  };
}

/** The stick comes to the thumb, so that nobody has to look for it. */
function steerFrom(controls: InputSink, start: PointerEvent, zone: HTMLElement): Drag {
  const [stick, knob] = zone.querySelectorAll('div');
  stick.style.left = `${start.clientX}px`;
  stick.style.top = `${start.clientY}px`;
  return {
    move(event) {
      const x = event.clientX - start.clientX;
      const y = event.clientY - start.clientY;
      const reach = Math.max(STICK_RADIUS_PX, Math.hypot(x, y));
      knob.style.translate = `${(x * STICK_RADIUS_PX) / reach}px ${(y * STICK_RADIUS_PX) / reach}px`;
      if (controls.enabled) controls.setStick('touch', -y / reach, x / reach);
    },
    end() {
      stick.style.left = stick.style.top = knob.style.translate = '';
      controls.setStick('touch', 0, 0);
    },
  };
}

/** A thumb on a button can still aim by dragging. */
function holdFrom(controls: InputSink, start: PointerEvent, action: Action): Drag {
  const source = `Touch ${action}`;
  controls.press(source, action);
  return { move: lookFrom(controls, start), end: () => controls.release(source) };
}

/** A tap pings, and a swipe picks the emote that lies that way. */
function callFrom(controls: InputSink, start: PointerEvent): Drag {
  const { emoteWheel } = controls;
  emoteWheel.value = 'ping';
  return {
    move({ clientX, clientY }) {
      const [right, up] = [clientX - start.clientX, start.clientY - clientY];
      const [emote] = EMOTES[Math.round(Math.atan2(right, up) / (Math.PI / 2)) & 3];
      emoteWheel.value &&= Math.hypot(right, up) < SWIPE_PX ? 'ping' : emote;
    },
    end() {
      if (emoteWheel.value) controls.press('Touch call', emoteWheel.value);
      controls.release('Touch call');
      emoteWheel.value = undefined;
    },
  };
}

/** The box round the aiming thumb's buttons, while they show. */
function findCovered(layer: HTMLElement | null): ScreenBox | undefined {
  const boxes = [...(layer?.querySelectorAll('.touch-button:not(.ping)') ?? [])].map((button) =>
    button.getBoundingClientRect(),
  );
  if (!boxes[0]?.width) return undefined;
  const left = Math.min(...boxes.map((box) => box.left)) / innerWidth;
  const right = Math.max(...boxes.map((box) => box.right)) / innerWidth;
  const top = Math.min(...boxes.map((box) => box.top)) / innerHeight;
  const bottom = Math.max(...boxes.map((box) => box.bottom)) / innerHeight;
  return { left, top, width: right - left, height: bottom - top };
}

/** The stylesheet shows this layer only while touch is the device in use. */
export function TouchLayer({ controls, buttons }: { controls: InputSink; buttons: TouchButtons }) {
  const layer = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const measure = () => {
      controls.covered = findCovered(layer.current);
    };
    measure();
    addEventListener('resize', measure);
    return () => removeEventListener('resize', measure);
  });
  return (
    <div class="touch" ref={layer}>
      <DragZone class="look-zone" onStart={(start) => ({ move: lookFrom(controls, start), end() {} })} />
      <DragZone class="move-zone" onStart={(start, zone) => steerFrom(controls, start, zone)}>
        <div class="stick">
          <div class="knob" />
        </div>
      </DragZone>
      {Object.entries(buttons).map(
        ([action, label]) =>
          label && (
            <DragZone
              key={action}
              class={`touch-button ${action}`}
              role="button"
              data-mode={label}
              onStart={(start) =>
                (action === 'ping' ? callFrom : holdFrom)(controls, start, action as Action)
              }
            >
              {label}
            </DragZone>
          ),
      )}
    </div>
  );
}
