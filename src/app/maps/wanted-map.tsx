import type { ChooserOptions } from './chooser.ts';
import { MapList } from './map-list.tsx';
import { useChooser } from './use-chooser.ts';

/** Asks for the map that a replay was played on. */
export function WantedMap(options: ChooserOptions) {
  return <MapList chooser={useChooser(options)} />;
}
