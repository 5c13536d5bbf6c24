// What a map that is dropped on the title screen leads to.

import { useLayoutEffect } from 'preact/hooks';
import type { PathedFile } from '../drop/handlers.ts';
import { startPractice } from '../play/enter.ts';
import { mapChoice } from '../play/setup.ts';
import type { Shell } from '../shell.ts';
import { Button } from '../ui/button.tsx';
import { MapList } from './map-list.tsx';
import { useChooser } from './use-chooser.ts';

function PracticeMaps({ shell, files, onBack }: { shell: Shell; files: PathedFile[]; onBack(): void }) {
  const chooser = useChooser({
    onPick: (level, id) => startPractice(shell, mapChoice(level, id.bundleHash)),
  });
  useLayoutEffect(() => void chooser.add(files), [files]);
  return (
    <div class="screen">
      <div class="panel maps-panel">
        <header class="row">
          <h2 class="grow">Practice on a map</h2>
          <Button onClick={onBack}>Back</Button>
        </header>
        <MapList chooser={chooser} />
      </div>
    </div>
  );
}

/** One map starts at once. Of several, the player chooses. */
export function practiseOn(shell: Shell, files: PathedFile[]): void {
  const back = () => shell.showTitle();
  shell.show({ content: <PracticeMaps shell={shell} files={files} onBack={back} />, back });
}
