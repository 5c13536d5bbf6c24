// What the browser does not do with the focus: carry it to a new screen, and move it for a gamepad.

const STOPS = ':is(button, select, input:not([type="radio"]), input:checked):enabled';

/** Where the gamepad last was among the stops, for when what it pressed there has gone. */
let lastStop: number | undefined;

/** Replaces what is in `host`. Whoever was typing goes on in the box of the same name, if there is one. */
export function carryFocus(host: HTMLElement, replace: () => void): void {
  const typing = host.querySelector<HTMLInputElement>('input[type="text"]:focus');
  const [start = null, end = null] = [typing?.selectionStart, typing?.selectionEnd];
  replace();
  lastStop = undefined;
  const name = typing?.getAttribute('aria-label');
  const box = name ? host.querySelector<HTMLInputElement>(`input[aria-label="${name}"]`) : null;
  box?.setSelectionRange(start, end);
  if (box) box.focus();
  else host.querySelector<HTMLElement>('[autofocus]')?.focus({ preventScroll: true });
}

export function moveFocus(step: 1 | -1): void {
  const scope = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document;
  const stops = [...scope.querySelectorAll<HTMLElement>(STOPS)].filter(
    (stop) => stop.getClientRects().length > 0,
  );
  const index = stops.indexOf(document.activeElement as HTMLElement);
  lastStop = (index < 0 ? (lastStop ?? Math.min(step, 0)) : index + step) % stops.length;
  stops.at(lastStop)?.focus();
}

export function activateFocused(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.matches(STOPS)) focused.click();
  else moveFocus(1);
}

/** Steps a slider or a choice. From anything else it moves on. */
export function adjustFocused(step: 1 | -1): void {
  const input = document.activeElement;
  if (input instanceof HTMLInputElement && input.type === 'range') {
    input.stepUp(step);
    input.dispatchEvent(new Event('input', { bubbles: true }));
  } else if (input instanceof HTMLInputElement && input.type === 'radio') {
    const group = [...document.getElementsByName(input.name)];
    const next = group[group.indexOf(input) + step];
    next?.focus();
    next?.click();
  } else if (input instanceof HTMLSelectElement) {
    input.selectedIndex = Math.max(0, Math.min(input.length - 1, input.selectedIndex + step));
    input.dispatchEvent(new Event('change', { bubbles: true }));
  } else {
    moveFocus(step);
  }
}
