import { useLayoutEffect, useRef } from 'preact/hooks';

/** A ref for a `dialog`, which is open and modal for as long as its component is mounted. */
export function useModal() {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const { current } = dialog;
    current?.showModal();
    // Closing it gives the focus back to where it was.
    return () => current?.close();
  }, []);
  return dialog;
}
