const buttonAt = (target: EventTarget | null) =>
  target instanceof Element ? target.closest('button') : null;

function controlAt(target: EventTarget | null): Element | null {
  return target instanceof Element
    ? (target.closest('label') ?? target.closest('button, input, select, summary'))
    : null;
}

/** A second press would undo the first. A button that names its next action, as Lock room does, is one too. */
const SWITCHES = '[aria-pressed], [aria-expanded], summary, :has(> [type="checkbox"])';
const nameOf = (control: Element | null) => control?.getAttribute('aria-label') ?? control?.textContent;

/** Makes every control of the page take the presses that were meant for it, and no others. */
export function mendClicks(): void {
  let clicked: { control: Element | null; name: unknown } | undefined;
  // The second click of a double click lands on whatever the first one has brought under the pointer.
  const dropStrayClick = (event: MouseEvent) => {
    const control = controlAt(event.target);
    if (event.detail < 2) clicked = { control, name: nameOf(control) };
    else if (
      control &&
      (control !== clicked?.control || nameOf(control) !== clicked.name || control.matches(SWITCHES))
    ) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  // Browsers make no click of a tap while another finger is down, such as a thumb on the stick.
  const clickWithSecondFinger = (event: TouchEvent) => {
    const [{ target, clientX, clientY }] = event.changedTouches;
    const button = buttonAt(target);
    if (event.touches.length === 0 || !button?.contains(document.elementFromPoint(clientX, clientY))) return;
    if (event.cancelable) event.preventDefault();
    button.click();
  };
  // A list opens, and a slider moves, before there is a click.
  addEventListener('mousedown', (event) => event.detail > 1 && dropStrayClick(event), true);
  addEventListener('click', dropStrayClick, true);
  addEventListener('touchend', clickWithSecondFinger);
}
