import { useLayoutEffect, useRef } from 'preact/hooks';
import { addFiles, describeAddition } from '../maps/own-files.ts';
import type { Screen } from '../screen.ts';
import { Button, FileButton } from '../ui/button.tsx';
import { takeFiles, useDroppedFiles } from '../ui/files.ts';
import { notify } from '../ui/notices.tsx';
import { Sentence } from '../ui/words.tsx';
import type { ReplayLibrary } from './library.ts';
import { MatchRow } from './match-row.tsx';
import { KEPT } from './store.ts';

const HINT = `This browser keeps your last ${KEPT.matches} matches, and those that you mark Keep. Export all saves them with their maps, your best runs and your settings, for another browser or address. You can also drop a replay here, or two logs of one match to see where they differ.`;
const MAP_ADVICE = 'Replays that were played there will open now.';
const EMPTY = 'Nothing here yet. Every match that you play records itself.';

function Matches({ library }: { library: ReplayLibrary }) {
  const list = useRef<HTMLUListElement>(null);
  const matches = library.matches.value;
  const problem = library.storageProblem.value;
  useLayoutEffect(() => {
    const refresh = () => void library.refresh();
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, [library]);
  return (
    <ul ref={list} class="list" tabIndex={-1}>
      {matches?.map((match) => (
        <MatchRow
          key={match.id}
          match={match}
          onWatch={() => library.watch(match)}
          onDownload={() => library.download(match)}
          onKeep={(isKept) => library.setKept(match, isKept)}
          onDelete={() => library.delete(match).then(() => list.current?.focus())}
        />
      ))}
      {matches?.length === 0 && (
        <li class="empty">
          {problem ? `${problem}, so matches are not kept. You can still open a file.` : EMPTY}
        </li>
      )}
    </ul>
  );
}

function ReplayList({ library, onBack }: { library: ReplayLibrary; onBack(): void }) {
  const problem = library.problem.value;
  const news = library.news.value;
  const request = library.mapRequest.value;
  useDroppedFiles({
    replays: (files) => library.openFiles(files),
    async maps(files) {
      for (const words of describeAddition(await addFiles(files), MAP_ADVICE)) notify(words);
    },
    problem(words) {
      library.problem.value = words;
    },
  });
  return (
    <div class="screen">
      <div class="panel wide replay-list">
        <div class="row">
          <h2 class="grow">Replays</h2>
          <FileButton look="accent" autofocus multiple onFiles={takeFiles}>
            Open a file
          </FileButton>
          <Button onClick={onBack}>Back</Button>
        </div>
        <p class="error" role="alert">
          {problem && <Sentence words={problem} />}
        </p>
        {request && (
          <>
            <p>
              This replay was played on{' '}
              <b>
                <bdi>{request.mapName}</bdi>
              </b>
              . Add that map, and it will start.
            </p>
            <request.Picker key={request} {...request.options} />
          </>
        )}
        <p class="muted" role="status">
          {library.isBusy.value && 'One moment…'}
        </p>
        {!request && <Matches library={library} />}
        <div class="row news" role="status">
          {news && (
            <p class="grow">
              <Sentence words={news.words} />
            </p>
          )}
          {news?.offer && (
            <Button look="small" onClick={news.offer.run}>
              {news.offer.label}
            </Button>
          )}
        </div>
        {!request && (
          <div class="row backup">
            <p class="muted grow">{HINT}</p>
            <Button look="small" onClick={() => library.exportAll()}>
              Export all
            </Button>
            <FileButton look="small" onFiles={takeFiles}>
              Import
            </FileButton>
          </div>
        )}
      </div>
    </div>
  );
}

export function listScreen(library: ReplayLibrary, leave: () => void): Screen {
  const back = () => (library.mapRequest.value ? library.forgetRequest() : leave());
  return { content: <ReplayList library={library} onBack={back} />, back, close: () => library.close() };
}
