import { useLayoutEffect, useRef } from 'preact/hooks';
import { HATS, outfitOf, SCARVES } from '../../view/outfits.ts';
import { Choice, named } from '../ui/fields.tsx';
import type { SettingsStore } from './store.ts';

export type Portray = (outfit: number, canvas: HTMLCanvasElement) => void;

export function OutfitPage({ store, portray }: { store: SettingsStore; portray?: Portray }) {
  const { hat, scarf } = store.current;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) portray?.(outfitOf(hat, scarf), canvas.current);
  }, [hat, scarf]);
  return (
    <div class="outfit">
      <canvas ref={canvas} width={720} height={360} role="img" aria-label="Your penguin, on either team" />
      <Choice
        label="Hat"
        look="rail"
        options={named(HATS)}
        value={hat}
        onChange={(hat) => store.change({ hat })}
      />
      <Choice
        label="Scarf"
        look="rail"
        options={named(SCARVES)}
        value={scarf}
        onChange={(scarf) => store.change({ scarf })}
      />
    </div>
  );
}
