import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { Button } from './button.tsx';

/** What few players need, until they ask for it. */
export function More({ children }: { children: ComponentChildren }) {
  const isOpen = useSignal(false);
  const flip = () => {
    isOpen.value = !isOpen.value;
  };
  return (
    <>
      <Button look="small more" aria-label="More" aria-expanded={isOpen.value} onClick={flip}>
        More
      </Button>
      {isOpen.value && children}
    </>
  );
}
