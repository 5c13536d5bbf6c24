import { useRef } from 'preact/hooks';
import type { Screen } from '../screen.ts';
import { Button, FileButton } from '../ui/button.tsx';
import { useDroppedFiles } from '../ui/files.ts';
import { Sentence } from '../ui/words.tsx';
import type { ReplayLibrary } from './library.ts';
import { MatchRow } from './match-row.tsx';
import { KEPT } from './store.ts';

const HINT = `This browser keeps your last ${KEPT.matches} matches. You can also drop a replay file here, or two logs of one match to see where they differ.`;
const FORBIDDEN = 'This browser does not allow storage, so matches are not kept. You can still open a file.';
const EMPTY = 'Nothing here yet. Every match that you play records itself.';

function Matches({ library }: { library: ReplayLibrary }) {
  const list = useRef<HTMLUListElement>(null);
  const state = library.matches.value;
  const matches = typeof state === 'string' ? [] : state;
  return (
    <ul ref={list} class="list" tabIndex={-1}>
      {matches.map((match) => (
        <MatchRow
          key={match.id}
          match={match}
          onWatch={() => library.watch(match)}
          onDownload={() => library.download(match)}
          onDelete={() => library.delete(match).then(() => list.current?.focus())}
        />
      ))}
      {matches.length === 0 && state !== 'reading' && (
        <li class="empty">{state === 'forbidden' ? FORBIDDEN : EMPTY}</li>
      )}
    </ul>
  );
}

function ReplayList({ library, onBack }: { library: ReplayLibrary; onBack(): void }) {
  const problem = library.problem.value;
  const request = library.mapRequest.value;
  const open = (files: File[]) => library.openFiles(files);
  useDroppedFiles(open);
  return (
    <div class="screen">
      <div class="panel wide replay-list">
        <div class="row">
          <h2 class="grow">Replays</h2>
          <FileButton look="accent" autofocus multiple onFiles={open}>
            Open a file
          </FileButton>
          <Button onClick={onBack}>Back</Button>
        </div>
        <p class="error" role="alert">
          {problem && <Sentence words={problem} />}
        </p>
        {request && (
          <div key={request} class="stack">
            <p>Choose that map, and the replay will start.</p>
            <request.Picker {...request.options} />
          </div>
        )}
        <p class="muted" role="status">
          {library.isBusy.value && 'One moment…'}
        </p>
        <Matches library={library} />
        <p class="muted">{HINT}</p>
      </div>
    </div>
  );
}

export function listScreen(library: ReplayLibrary, back: () => void): Screen {
  return { content: <ReplayList library={library} onBack={back} />, back, close: () => library.close() };
}
