// Labelled controls on native elements, so that keyboards and screen readers work them unaided.

import { useId, useRef } from 'preact/hooks';

/** A finger that has gone this far is sliding or scrolling, and not tapping. */
const SLIDE_PX = 8;

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

export interface Range {
  min: number;
  max: number;
  step: number;
  format?: (value: number) => string;
}

/** A browser moves a slider as soon as a finger lands on it. This waits to see that the finger is not scrolling. */
function useCarefulFinger(value: number, onChange: (value: number) => void) {
  /** Where the finger landed, and the value that it would set if it were a tap. */
  const landing = useRef<{ x: number; y: number; isScrolling?: boolean; tapped?: number } | null>(null);
  const forget = () => {
    landing.current = null;
  };
  return {
    onTouchStart({ changedTouches: [{ clientX, clientY }] }: TouchEvent) {
      landing.current = { x: clientX, y: clientY };
    },
    onTouchMove({ changedTouches: [{ clientX, clientY }] }: TouchEvent) {
      const { current } = landing;
      if (!current || current.isScrolling) return;
      const [across, down] = [Math.abs(clientX - current.x), Math.abs(clientY - current.y)];
      if (across > Math.max(SLIDE_PX, down)) forget();
      else current.isScrolling = down > SLIDE_PX;
    },
    onTouchEnd() {
      const { tapped, isScrolling } = landing.current ?? {};
      forget();
      if (tapped !== undefined && !isScrolling) onChange(tapped);
    },
    onTouchCancel: forget,
    onInput(input: HTMLInputElement) {
      if (!landing.current) return onChange(Number(input.value));
      landing.current.tapped = Number(input.value);
      input.value = `${value}`;
    },
  };
}

export function Slider({ label, value, onChange, format = String, ...range }: FieldProps<number> & Range) {
  const { onInput, ...touches } = useCarefulFinger(value, onChange);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="range"
        {...range}
        value={value}
        aria-valuetext={format(value)}
        style={{ '--filled': `${(100 * (value - range.min)) / (range.max - range.min)}%` }}
        {...touches}
        onInput={({ currentTarget }) => onInput(currentTarget)}
      />
      <span class="value" aria-hidden="true">
        {format(value)}
      </span>
    </label>
  );
}

export function Toggle({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="checkbox"
        checked={value}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
    </label>
  );
}

export type Option<Value> = readonly [value: Value, text: string, look?: string];

export const named = <Name extends string>(names: readonly Name[]) =>
  names.map((name) => [name, name] as const);

interface ChoiceProps<Value> extends FieldProps<Value> {
  options: readonly Option<Value>[];
  look?: string;
}

/** One of a few values, all on show. */
export function Choice<Value>({ label, value, onChange, options, look = 'field' }: ChoiceProps<Value>) {
  const name = `${label} ${useId()}`;
  return (
    <div class={look} role="radiogroup" aria-label={label}>
      <span aria-hidden="true">{label}</span>
      <div class="segments">
        {options.map(([option, text, optionLook]) => (
          <label key={text} class={optionLook}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {text}
          </label>
        ))}
      </div>
    </div>
  );
}

/** One of a few values, where there is room to show only that one. */
export function Select<Value>({ label, value, onChange, options }: ChoiceProps<Value>) {
  return (
    <select
      aria-label={label}
      value={options.findIndex(([option]) => option === value)}
      onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])}
    >
      {options.map(([, text], at) => (
        <option key={at} value={at}>
          {text}
        </option>
      ))}
    </select>
  );
}
