import { el } from '../ui/dom.ts';
import type { Action } from './bindings.ts';
import type { Controls } from './controls.ts';

export const TOUCH_BUTTONS: Partial<Record<Action, string>> = {
  beam: 'Beam',
  snowball: 'Throw',
  jump: 'Jump',
  slide: 'Slide',
  tag: 'Tag',
  scores: 'Scores',
  shoulder: 'Side',
};

const STICK_RADIUS_PX = 48;
const DEGREES_PER_PX = 0.3;

interface Drag {
  move(event: PointerEvent): void;
  end(): void;
}

/** Follows one finger at a time from where it lands on the element, wherever it then goes. */
function onDrag(element: HTMLElement, start: (event: PointerEvent) => Drag): HTMLElement {
  let finger: { id: number; drag: Drag } | undefined;
  element.onpointerdown = (event) => {
    event.preventDefault();
    if (finger) return;
    element.setPointerCapture(event.pointerId);
    element.classList.add('held');
    finger = { id: event.pointerId, drag: start(event) };
  };
  element.onpointermove = (event) => {
    if (event.pointerId === finger?.id) finger.drag.move(event);
  };
  element.onpointerup = element.onpointercancel = (event) => {
    if (event.pointerId !== finger?.id) return;
    element.classList.remove('held');
    finger.drag.end();
    finger = undefined;
  };
  return element;
}

function lookFrom(controls: Controls, start: PointerEvent): Drag['move'] {
  let last = start;
  return (event) => {
    controls.look(
      (event.clientX - last.clientX) * DEGREES_PER_PX,
      (last.clientY - event.clientY) * DEGREES_PER_PX,
    );
    last = event;
  };
}

/** The stick comes to the thumb, so that nobody has to look for it. */
function stickZone(controls: Controls): HTMLElement {
  const knob = el('div', 'knob');
  const stick = el('div', 'stick', knob);
  return onDrag(el('div', 'move-zone', stick), (start) => {
    stick.style.left = `${start.clientX}px`;
    stick.style.top = `${start.clientY}px`;
    return {
      move(event) {
        const x = event.clientX - start.clientX;
        const y = event.clientY - start.clientY;
        const reach = Math.max(STICK_RADIUS_PX, Math.hypot(x, y));
        knob.style.translate = `${(x * STICK_RADIUS_PX) / reach}px ${(y * STICK_RADIUS_PX) / reach}px`;
        controls.setStick('touch', -y / reach, x / reach);
      },
      end() {
        stick.style.left = stick.style.top = knob.style.translate = '';
        controls.setStick('touch', 0, 0);
      },
    };
  });
}

/** A thumb on a button can still aim by dragging. */
function touchButton(controls: Controls, action: Action, label: string): HTMLElement {
  const source = `Touch${label}`;
  return onDrag(el('div', { className: `touch-button ${action}`, role: 'button' }, label), (start) => {
    controls.press(source, action);
    return { move: lookFrom(controls, start), end: () => controls.release(source) };
  });
}

/** The stylesheet shows this layer only while touch is the device in use. */
export function createTouchLayer(controls: Controls): HTMLElement {
  return el(
    'div',
    { className: 'touch', oncontextmenu: (event) => event.preventDefault() },
    onDrag(el('div', 'look-zone'), (start) => ({ move: lookFrom(controls, start), end() {} })),
    stickZone(controls),
    ...Object.entries(TOUCH_BUTTONS).map(([action, label]) => touchButton(controls, action as Action, label)),
  );
}
