// Bindings name physical positions, so `KeyW` must be shown as Z on a French keyboard.

import { signal } from '@preact/signals';

const NAMES: Record<string, string> = {
  Mouse0: 'Left click',
  Mouse1: 'Middle click',
  Mouse2: 'Right click',
  Mouse3: 'Mouse 4',
  Mouse4: 'Mouse 5',
  ShiftLeft: 'Shift',
  ShiftRight: 'Right Shift',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
};

const printed = signal<Readonly<Record<string, string>>>({});

function remember(code: string, character: string): void {
  const label = character.toUpperCase();
  if (!/^\S$/u.test(character) || /^(Digit|Numpad)/.test(code) || printed.value[code] === label) return;
  printed.value = { ...printed.value, [code]: label };
}

/** Only Chromium on a secure page tells the whole layout. Elsewhere it is learned key by key. */
export async function learnLayout(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  for (const [code, character] of layout ?? []) remember(code, character);
}

export function learnKey(event: KeyboardEvent): void {
  if (!event.shiftKey && !event.altKey && event.code) remember(event.code, event.key);
}

export function keyLabel(code: string): string {
  return (
    NAMES[code] ??
    printed.value[code] ??
    code.replace(/^(Key|Digit)/, '').replace(/([a-z])([A-Z\d])/g, '$1 $2')
  );
}
