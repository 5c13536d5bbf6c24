import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { HAT_MEDALS, HATS, type Hat, outfitOf, SCARVES } from '../../view/outfits.ts';
import { countMedals } from '../time-trial/bests.ts';
import { Choice, named } from '../ui/fields.tsx';
import type { SettingsStore } from './store.ts';

export type Portray = (outfit: number, canvas: HTMLCanvasElement) => void;

export function OutfitPage({ store, portray }: { store: SettingsStore; portray?: Portray }) {
  const { scarf } = store.current;
  /** A hat that is not won yet can be tried on here, and is not worn. */
  const [tried, setTried] = useState<Hat>();
  const hat = tried ?? store.current.hat;
  const medals = countMedals() ?? 0;
  const isLocked = (hat: Hat) => medals < (HAT_MEDALS[hat] ?? 0) && hat !== store.current.hat;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) portray?.(outfitOf(hat, scarf), canvas.current);
  }, [hat, scarf]);
  return (
    <div class="outfit">
      <canvas ref={canvas} width={720} height={360} role="img" aria-label="Your penguin, on either team" />
      {tried && (
        <p class="bar" role="status">
          Win it in the time trial: {medals} of {HAT_MEDALS[tried]} medals
        </p>
      )}
      <Choice
        label="Hat"
        look="rail"
        options={HATS.map((hat) => [hat, hat, isLocked(hat) ? 'locked' : ''] as const)}
        value={hat}
        onChange={(hat) => {
          setTried(isLocked(hat) ? hat : undefined);
          if (!isLocked(hat)) store.change({ hat });
        }}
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
