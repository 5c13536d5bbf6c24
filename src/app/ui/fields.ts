// Labelled controls on native elements, so that keyboards and screen readers work them unaided.

import { el } from './dom.ts';

export interface Field<Value> {
  element: HTMLElement;
  /** Shows a value that was changed elsewhere. */
  set(value: Value): void;
}

interface Range {
  min: number;
  max: number;
  step: number;
  format?: (value: number) => string;
}

export function slider(
  label: string,
  range: Range,
  value: number,
  change: (value: number) => void,
): Field<number> {
  const { min, max, step, format = String } = range;
  const shown = el('span', { className: 'value', 'aria-hidden': 'true' });
  const input = el('input', { type: 'range', min: `${min}`, max: `${max}`, step: `${step}` });
  const set = (next: number) => {
    input.value = `${next}`;
    input.setAttribute('aria-valuetext', format(next));
    input.style.setProperty('--filled', `${(100 * (next - min)) / (max - min)}%`);
    shown.textContent = format(next);
  };
  input.oninput = () => {
    set(input.valueAsNumber);
    change(input.valueAsNumber);
  };
  set(value);
  return { element: el('label', 'field', el('span', {}, label), input, shown), set };
}

export function toggle(label: string, checked: boolean, change: (value: boolean) => void): Field<boolean> {
  const input = el('input', { type: 'checkbox', checked, onchange: () => change(input.checked) });
  return {
    element: el('label', 'field', el('span', {}, label), input),
    set(next) {
      input.checked = next;
    },
  };
}

let radioGroups = 0;

/** One of a few values, all on show. */
export function choice<Value>(
  label: string,
  options: readonly (readonly [value: Value, text: string])[],
  value: Value,
  change: (value: Value) => void,
): Field<Value> {
  const name = `choice-${radioGroups++}`;
  const inputs = options.map(([option]) =>
    el('input', { type: 'radio', name, onchange: () => change(option) }),
  );
  const set = (next: Value) => {
    for (const [index, input] of inputs.entries()) input.checked = options[index][0] === next;
  };
  set(value);
  const segments = el(
    'div',
    'segments',
    ...inputs.map((input, index) => el('label', {}, input, options[index][1])),
  );
  const group = { className: 'field', role: 'radiogroup', 'aria-label': label };
  return { element: el('div', group, el('span', { 'aria-hidden': 'true' }, label), segments), set };
}
