import './maps.css';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Button, FileButton } from '../ui/button.tsx';
import { useDroppedFiles } from '../ui/files.ts';
import { Progress } from '../ui/progress.tsx';
import { type ChooserOptions, MapChooser } from './chooser.ts';

/** Lets the player choose a map from dropped files, from the server or from the cache. */
export function MapPicker(options: ChooserOptions) {
  const [chooser] = useState(() => new MapChooser(options));
  useLayoutEffect(() => () => chooser.stop(), [chooser]);
  useDroppedFiles((files) => chooser.add(files));
  const { groups, selected, status, problems } = chooser;
  const chosen = chooser.offers[selected.value];
  return (
    <div class="stack map-picker">
      {groups.value.length > 0 && (
        <div class="row">
          <select
            class="grow"
            aria-label="Quake 3 map"
            onChange={({ currentTarget }) => {
              selected.value = currentTarget.selectedIndex;
            }}
          >
            {groups.value.map(([heading, offers]) => (
              <optgroup key={heading} label={heading}>
                {offers.map((offer) => (
                  <option key={offer.name} selected={offer === chosen}>
                    {offer.name}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
          <Button look="small" onClick={() => chooser.loadSelected()}>
            Load map
          </Button>
        </div>
      )}
      <div class="row">
        <FileButton look="small" multiple accept=".bsp,.pk3" onFiles={(files) => chooser.add(files)}>
          Add map files
        </FileButton>
        <p class="muted grow" role="status">
          {status.value}
        </p>
      </div>
      <Progress label="Loading the map" share={chooser.progress} />
      <div class="error" role="alert">
        {problems.value.map((problem) => (
          <p key={problem}>{problem}</p>
        ))}
      </div>
    </div>
  );
}
