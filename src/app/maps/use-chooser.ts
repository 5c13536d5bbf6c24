import { useLayoutEffect, useState } from 'preact/hooks';
import { useDroppedFiles } from '../ui/files.ts';
import { type ChooserOptions, MapChooser } from './chooser.ts';

/** A chooser that takes dropped maps, for as long as the component shows. It keeps its first options. */
export function useChooser(options: ChooserOptions): MapChooser {
  const [chooser] = useState(() => new MapChooser(options));
  useLayoutEffect(() => () => chooser.stop(), [chooser]);
  useDroppedFiles({ maps: (files) => chooser.add(files), problem: chooser.complain });
  return chooser;
}
