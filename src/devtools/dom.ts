// The few elements that the tools are made of. They need no framework, since they run in anyone's page.

import { element } from '../dom.ts';

export function button(text: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(element('button', '', text), { type: 'button', onclick });
}

export interface Scale {
  readonly max: number;
  readonly step: number;
  readonly unit: string;
}

export function slider(text: string, scale: Scale, value: number, onChange: (value: number) => void) {
  const { max, step, unit } = scale;
  const input = Object.assign(element('input'), { type: 'range', min: 0, max: Math.max(max, value), step });
  const shown = element('span', 'value', `${value}${unit}`);
  input.value = `${value}`;
  input.setAttribute('aria-label', text);
  input.oninput = () => {
    shown.textContent = `${input.value}${unit}`;
    onChange(Number(input.value));
  };
  return element('label', 'slider', element('span', '', text), input, shown);
}

export function select(label: string, texts: readonly string[], onChange: (index: number) => void) {
  const list = element('select', '', ...texts.map((text) => element('option', '', text)));
  list.setAttribute('aria-label', label);
  list.onchange = () => {
    onChange(list.selectedIndex);
    // The game's keys would otherwise go on choosing.
    list.blur();
  };
  return list;
}
