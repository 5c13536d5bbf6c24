import type { InputSink } from './device.ts';
import { learnKey } from './key-labels.ts';

/** A focused control keeps the keys that work it, and a text box keeps them all. */
function belongsToTarget({ target, code }: KeyboardEvent): boolean {
  if (target instanceof HTMLInputElement && target.type === 'text') return true;
  const isControl = target instanceof Element && target.matches('button, input, select');
  return isControl && /^(Tab|Enter|Space|Arrow)/.test(code);
}

export function listenToKeyboard(controls: InputSink): void {
  addEventListener('keydown', (event) => {
    learnKey(event);
    if (event.code === 'Tab') controls.use('keyboard');
    if (event.defaultPrevented || event.isComposing) return;
    if (event.code === 'Escape') {
      event.preventDefault();
      if (!event.repeat) controls.onBack();
      return;
    }
    // macOS sends no keyup for a key that is let go while Command is down.
    if (event.metaKey) return controls.releaseAll();
    if (!controls.enabled || event.ctrlKey || event.altKey || belongsToTarget(event)) return;
    const action = controls.actionOf(event.code);
    // Each of these would take the focus, and with it the mouse: the last two open Firefox's search.
    if (/^(Tab|Slash|Quote)$/.test(event.code)) event.preventDefault();
    if (!action) return;
    // A digit means nothing to the browser, and still picks a player to follow while a replay's camera flies.
    if (!event.code.startsWith('Digit')) event.preventDefault();
    controls.use('keyboard');
    if (!event.repeat) controls.press(event.code, action);
  });
  addEventListener('keyup', (event) => controls.release(event.code));
}
