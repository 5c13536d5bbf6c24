// Labelled controls on native elements, so that keyboards and screen readers work them unaided.

import { useId, useRef } from 'preact/hooks';

/** A finger that has gone this far sideways means the slider, and not the page. */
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

export function Slider({ label, value, onChange, format = String, ...range }: FieldProps<number> & Range) {
  /** Where a finger landed that may only be scrolling. The browser moves the slider under it at once. */
  const landing = useRef<Touch | undefined>(undefined);
  const trustFinger = () => {
    landing.current = undefined;
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="range"
        {...range}
        value={value}
        aria-valuetext={format(value)}
        style={{ '--filled': `${(100 * (value - range.min)) / (range.max - range.min)}%` }}
        onTouchStart={({ changedTouches }) => {
          landing.current = changedTouches[0];
        }}
        onTouchMove={({ changedTouches: [{ clientX, clientY }], cancelable }) => {
          const { clientX: fromX = clientX, clientY: fromY = clientY } = landing.current ?? {};
          // Once the page is scrolling, its touches can no longer be cancelled.
          if (cancelable && Math.abs(clientX - fromX) > Math.max(SLIDE_PX, Math.abs(clientY - fromY)))
            trustFinger();
        }}
        onTouchEnd={trustFinger}
        onTouchCancel={trustFinger}
        onInput={({ currentTarget }) => {
          if (landing.current) currentTarget.value = `${value}`;
          else onChange(Number(currentTarget.value));
        }}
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
