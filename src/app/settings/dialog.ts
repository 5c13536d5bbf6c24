import { button, el, fill } from '../ui/dom.ts';
import { choice, slider, toggle } from '../ui/fields.ts';
import { keyList } from './key-list.ts';
import { INPUT_DELAYS, NUMBER_LIMITS, type NumberSetting, type SwitchSetting } from './settings.ts';
import type { SettingsStore } from './store.ts';

const percent = (value: number) => `${Math.round(value * 100)}%`;
const decimal = (value: number) => value.toFixed(2);

function pagesOf(store: SettingsStore): Record<string, () => HTMLElement[]> {
  const number = (label: string, name: NumberSetting, step = 1, format?: (value: number) => string) => {
    const [, min, max] = NUMBER_LIMITS[name];
    const change = (value: number) => store.change({ [name]: value });
    return slider(label, { min, max, step, format }, store.current[name], change).element;
  };
  const flag = (label: string, name: SwitchSetting) =>
    toggle(label, store.current[name], (value) => store.change({ [name]: value })).element;
  const delays = INPUT_DELAYS.map((delay) => [delay, delay === 'auto' ? 'Auto' : `${delay}`] as const);

  return {
    Game: () => [
      number('Volume', 'volume', 0.05, percent),
      number('Mouse sensitivity', 'mouseSensitivity', 0.05, decimal),
      number('Stick and touch sensitivity', 'stickSensitivity', 0.05, decimal),
      flag('Invert up and down', 'invertLook'),
      number('Field of view', 'fieldOfView', 1, (value) => `${value}°`),
      number('Gamma', 'gamma', 0.05, decimal),
      number('Resolution scale', 'resolutionScale', 0.05, percent),
      flag('Reduced motion', 'reducedMotion'),
      choice('Input delay, in ticks', delays, store.current.inputDelay, (inputDelay) =>
        store.change({ inputDelay }),
      ).element,
    ],
    Camera: () => [
      flag('First person', 'firstPerson'),
      flag('Left shoulder', 'leftShoulder'),
      flag('Lean with the slope', 'cameraLean'),
      number('Distance to the side', 'cameraRight'),
      number('Distance behind', 'cameraBack'),
      number('Height', 'cameraUp'),
      number('Follow speed', 'pivotLag'),
      number('Speed away from walls', 'offsetLag'),
      number('Fade distance', 'fadeDistance'),
    ],
    Keys: () => [keyList(store)],
  };
}

/** Opens the settings over whatever is showing. Each change applies at once. */
export function openSettings(store: SettingsStore): void {
  const pages = pagesOf(store);
  const body = el('div', 'settings-page stack');
  let shown = 'Game';
  const show = (page = shown) => {
    shown = page;
    fill(body, ...pages[page]());
  };
  const tabs = choice(
    'Page',
    Object.keys(pages).map((page) => [page, page] as const),
    shown,
    show,
  );
  const reset = () => {
    store.reset();
    show();
  };
  const dialog = el(
    'dialog',
    { className: 'panel settings', 'aria-label': 'Settings', onclose: () => dialog.remove() },
    el('header', 'row', el('h2', 'grow', 'Settings'), tabs.element),
    body,
    el(
      'footer',
      'row',
      button('Reset all', reset, 'small'),
      el('span', 'grow'),
      button('Done', () => dialog.close(), 'primary'),
    ),
  );
  show();
  document.body.append(dialog);
  dialog.showModal();
}
