// Measures the page as it is laid out. These functions run in the page.

/** Each pair of these things that shows, and shares pixels. One that has gone off the screen is paired with that. */
export function findOverlaps(selector: string): string[] {
  const nameOf = (element) => `${element.className} "${element.textContent.slice(0, 20)}"`;
  const shown = [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    .map((element) => ({ element, box: element.getBoundingClientRect() }));
  const depth = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  // The boxes of two round buttons can overlap where the buttons do not.
  const areRoundAndApart = (a, b) =>
    [a, b].every(({ element }) => getComputedStyle(element).borderRadius === '50%') &&
    Math.hypot(...['x', 'y'].map((axis) => a.box[axis] - b.box[axis] + (a.box.width - b.box.width) / 2)) >
      (a.box.width + b.box.width) / 2;
  return shown.flatMap(({ element, box }, at) => {
    const isOff = box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    const covered = shown
      .slice(at + 1)
      .filter((other) => !element.contains(other.element) && !areRoundAndApart({ element, box }, other))
      .filter(
        (other) => depth(box, other.box, 'left', 'right') > 1 && depth(box, other.box, 'top', 'bottom') > 1,
      );
    return [...(isOff ? ['the edge'] : []), ...covered.map((other) => nameOf(other.element))].map(
      (other) => `${nameOf(element)} and ${other}`,
    );
  });
}

/** The things to press that are smaller than a fingertip. A box or a radio button is pressed by its label. */
export function findSmallTargets(): string[] {
  const FINGERTIP_PX = 44;
  return [...document.querySelectorAll('button, select, input, [role="button"]')]
    .filter((element) => element.checkVisibility({ opacityProperty: element.type !== 'radio' }))
    .map((element) => (/checkbox|radio/.test(element.type) ? element.closest('label') : element))
    .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < FINGERTIP_PX)
    .map(
      (element) =>
        `${element.ariaLabel ?? element.textContent}: ${element.offsetWidth}x${element.offsetHeight}`,
    );
}

/** Each of these names that shows, and is cut short by its own box or by one round it. */
export function findCutNames(names: string[]): string[] {
  const isCut = (element) =>
    [element, element.parentElement].some(
      (box) => getComputedStyle(box).overflowX === 'hidden' && box.scrollWidth > box.clientWidth,
    );
  return [...document.querySelectorAll('bdi, .hud-name')]
    .filter((element) => names.includes(element.textContent) && element.checkVisibility() && isCut(element))
    .map((element) => `${element.textContent} in ${element.parentElement.closest('[class]').className}`);
}
