import type { Signal } from '@preact/signals';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Button } from '../ui/button.tsx';
import { notify } from '../ui/notices.tsx';
import type { InspectorProps } from './inspector/inspector.tsx';

export function InspectorButton({ isOpen }: { isOpen: Signal<boolean> }) {
  const flip = () => {
    isOpen.value = !isOpen.value;
  };
  return (
    <Button look="small" title="Inspect (I)" aria-pressed={isOpen.value} onClick={flip}>
      Inspect
    </Button>
  );
}

/** Fetches the inspector when it is first opened. After that it stays, and keeps its comparison while it is shut. */
export function LazyInspector(props: InspectorProps & { isOpen: Signal<boolean> }) {
  const [loaded, setLoaded] = useState<typeof import('./inspector/inspector.tsx')>();
  const isWanted = props.isOpen.value;
  useLayoutEffect(() => {
    if (!isWanted) return;
    import('./inspector/inspector.tsx').then(setLoaded, () => {
      props.isOpen.value = false;
      notify('The inspector could not be loaded. Check your connection.');
    });
  }, [isWanted]);
  return loaded ? <loaded.Inspector {...props} /> : null;
}
