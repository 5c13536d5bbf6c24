// What Tab, Enter and the arrow keys do by themselves, for a gamepad, whose buttons the browser ignores.

const STOPS = ':is(button, select, input:not([type="radio"]), input:checked):enabled';

export function moveFocus(step: 1 | -1): void {
  const scope = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document;
  const stops = [...scope.querySelectorAll<HTMLElement>(STOPS)].filter(
    (stop) => stop.getClientRects().length > 0,
  );
  const index = stops.indexOf(document.activeElement as HTMLElement);
  stops.at(index < 0 ? Math.min(step, 0) : (index + step) % stops.length)?.focus();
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
  } else {
    moveFocus(step);
  }
}
