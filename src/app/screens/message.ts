import type { Screen } from '../screen.ts';
import { button, type Child, el } from '../ui/dom.ts';

function messageScreen(role: string, title: string, ...rest: Child[]): HTMLElement {
  return el(
    'div',
    'screen',
    el('section', { className: 'panel message', role }, el('span', 'face'), el('h2', {}, title), ...rest),
  );
}

/** Says what went wrong, and offers ways on. The first of them has the focus. */
export function problemScreen(title: string, advice: Child, ...waysOn: (HTMLElement | false)[]): Screen {
  const element = messageScreen('alert', title, el('p', {}, advice), el('div', 'row', ...waysOn));
  element.querySelector('.face')?.classList.add('frozen');
  element.querySelector('button')?.setAttribute('autofocus', '');
  return { element };
}

/** A wait that can always be given up. Whatever is awaited has its own time limit. */
export function waitingScreen(title: string, cancel: () => void, detail?: Child): Screen {
  const element = messageScreen('status', title, detail, button('Cancel', cancel));
  element.querySelector('.face')?.classList.add('waddling');
  return { element, back: cancel };
}
