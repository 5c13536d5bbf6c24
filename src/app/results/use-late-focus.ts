import { useLayoutEffect, useRef } from 'preact/hooks';

/** Jump is also the key that presses a button, and a player may still be hopping. */
const SETTLE_MS = 900;

/** Gives a button the focus shortly after it `isShown`, unless something else has it by then. */
export function useLateFocus(isShown: boolean) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const focus = () =>
      document.activeElement === document.body && button.current?.focus({ preventScroll: true });
    const timer = isShown ? setTimeout(focus, SETTLE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isShown]);
  return button;
}
