const buttonAt = (target: EventTarget | null) =>
  target instanceof Element ? target.closest('button') : null;

/** Makes every button of the page take the presses that were meant for it, and no others. */
export function mendClicks(): void {
  let clicked: Element | null = null;
  // The second click of a double click lands on whatever the first one has brought under the pointer.
  const dropStrayClick = (event: MouseEvent) => {
    const button = buttonAt(event.target);
    if (event.detail < 2) clicked = button;
    else if (button && button !== clicked) {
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
  addEventListener('click', dropStrayClick, true);
  addEventListener('touchend', clickWithSecondFinger);
}
