import { HAT_MEDALS, HATS, type Hat, SCARVES, type Scarf } from '../../view/outfits.ts';
import { countMedals } from '../time-trial/bests.ts';
import { named, Select } from '../ui/fields.tsx';

interface Outfit {
  hat: Hat;
  scarf: Scarf;
}

/** `who` tells apart the players who share a screen. */
export function OutfitChoices(props: Outfit & { who?: string; onChange(changes: Partial<Outfit>): void }) {
  const { hat, scarf, who, onChange } = props;
  const medals = countMedals() ?? 0;
  const hats = HATS.filter((each) => each === hat || medals >= (HAT_MEDALS[each] ?? 0));
  const label = (what: string) => (who ? `${who}'s ${what.toLowerCase()}` : what);
  return (
    <div class="outfit-choices">
      <div class="stack">
        <span class="muted">Hat</span>
        <Select
          label={label('Hat')}
          options={named(hats)}
          value={hat}
          onChange={(hat) => onChange({ hat })}
        />
      </div>
      <div class="stack">
        <span class="muted">Scarf</span>
        <Select
          label={label('Scarf')}
          options={named(SCARVES)}
          value={scarf}
          onChange={(scarf) => onChange({ scarf })}
        />
      </div>
    </div>
  );
}
