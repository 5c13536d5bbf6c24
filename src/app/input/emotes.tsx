import type { InputSink } from './device.ts';

/** Clockwise from the top, as the wheel shows them, with the gamepad's button that lies that way. */
export const EMOTES = [
  ['wave', 'Wave', 'Y'],
  ['dance', 'Dance', 'B'],
  ['bow', 'Bow', 'A'],
  ['laugh', 'Laugh', 'X'],
] as const;

/** Says what each face button, or each way to swipe, does while an emote is being chosen. */
export function EmoteWheel({ controls }: { controls: InputSink }) {
  const chosen = controls.emoteWheel.value;
  if (chosen === undefined) return null;
  return (
    <div class="emote-wheel">
      {EMOTES.map(([action, label, button], at) => (
        <p key={action} class={action === chosen ? 'bar chosen' : 'bar'}>
          <kbd>{controls.device === 'touch' ? '↑→↓←'[at] : button}</kbd> {label}
        </p>
      ))}
    </div>
  );
}
