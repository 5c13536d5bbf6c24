import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { clockTime } from '../../replay/clock-time.ts';
import { Button } from '../ui/button.tsx';
import { sizeText } from '../ui/size-text.ts';
import { Sentence } from '../ui/words.tsx';
import type { StoredMatch } from './store.ts';

/** A match that is still being recorded is stored every 3 s. */
const QUIET_MS = 10_000;

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

interface RowActions {
  onWatch(): void;
  onDownload(): void;
  onKeep(isKept: boolean): void;
  onDelete(): void;
}

/** A deleted match cannot be brought back, so the row asks first. */
function Actions({ isKept, onWatch, onDownload, onKeep, onDelete }: RowActions & { isKept: boolean }) {
  /** Undefined until Delete is first pressed. */
  const isAsking = useSignal<boolean | undefined>(undefined);
  const last = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (isAsking.value !== undefined) last.current?.focus();
  }, [isAsking.value]);
  const flip = () => {
    isAsking.value = !isAsking.value;
  };
  // The key makes these new buttons, so that a double click is not also the answer to the question.
  return (
    <div key={isAsking.value} class="row actions">
      {isAsking.value ? (
        <Button look="small danger" onClick={onDelete}>
          Delete for good
        </Button>
      ) : (
        <>
          <Button look="small primary" onClick={onWatch}>
            Watch
          </Button>
          <Button look="small" onClick={onDownload}>
            Download
          </Button>
          <Button
            look="small keep"
            aria-pressed={isKept}
            title="Newer matches never push it out, and its map stays with it"
            onClick={() => onKeep(!isKept)}
          >
            Keep
          </Button>
        </>
      )}
      <Button ref={last} look="small" onClick={flip}>
        {isAsking.value ? 'Cancel' : 'Delete'}
      </Button>
    </div>
  );
}

export function MatchRow({ match, ...actions }: { match: StoredMatch } & RowActions) {
  const { levelTitle, startedAtMs, updatedAtMs, people, ticks, scores, bytes, isFinished } = match;
  const when = WHEN.format(startedAtMs);
  return (
    <li aria-label={`${levelTitle}, ${when}`}>
      <div class="score">
        <span class="team0">{scores[0]}</span>
        <span class="team1">{scores[1]}</span>
      </div>
      <div class="grow">
        <p class="headline">
          <strong>
            <bdi>{levelTitle}</bdi>
          </strong>
          {!isFinished && (
            <span class="tag">{Date.now() - updatedAtMs < QUIET_MS ? 'unfinished' : 'cut short'}</span>
          )}
          <span class="people">
            <Sentence words={people.flatMap((user) => [', ', { user }]).slice(1)} />
          </span>
        </p>
        <p class="muted">{`${when} · ${clockTime(ticks)} · ${sizeText(bytes)}`}</p>
      </div>
      <Actions isKept={match.isKept ?? false} {...actions} />
    </li>
  );
}
