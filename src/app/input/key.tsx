import type { Action } from './bindings.ts';
import type { Controls } from './controls.ts';

/** What the words that name the controls need to know. */
export type Labels = Pick<Controls, 'device' | 'label' | 'aimOptions' | 'settings'>;

/** What to press for an action, on the device in use. On a touch screen it is the button's picture. */
export function Key({ controls, action }: { controls: Pick<Labels, 'label'>; action: Action }) {
  const label = controls.label(action);
  return <kbd data-mode={label}>{label}</kbd>;
}

export function thumbsOf({ settings }: Labels) {
  return settings.current.leftHanded ? { move: 'right', look: 'left' } : { move: 'left', look: 'right' };
}
