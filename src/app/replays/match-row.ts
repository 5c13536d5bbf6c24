import { clockTime } from '../../replay/clock-time.ts';
import { button, el, fill, userText } from '../ui/dom.ts';
import type { StoredMatch } from './store.ts';

/** A match that is still being recorded is stored every 3 s. */
const QUIET_MS = 10_000;

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

interface RowActions {
  watch(): void;
  download(): void;
  delete(): void;
}

function sizeText(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)}\u00a0kB` : `${(bytes / 1e6).toFixed(1)}\u00a0MB`;
}

function stateTag({ isFinished, updatedAtMs }: StoredMatch) {
  return !isFinished && el('span', 'tag', Date.now() - updatedAtMs < QUIET_MS ? 'unfinished' : 'cut short');
}

/** A deleted match cannot be brought back, so the row asks first. */
function actionButtons(actions: RowActions): HTMLElement {
  const row = el('div', 'row actions');
  const askToDelete = button('Delete', ask, 'small');
  const usual = [
    button('Watch', actions.watch, 'small primary'),
    button('Download', actions.download, 'small'),
    askToDelete,
  ];
  const keep = button('Keep', cancel, 'small');
  function ask(): void {
    fill(row, button('Delete for good', actions.delete, 'small danger'), keep);
    keep.focus();
  }
  function cancel(): void {
    fill(row, ...usual);
    askToDelete.focus();
  }
  fill(row, ...usual);
  return row;
}

export function matchRow(match: StoredMatch, actions: RowActions): HTMLElement {
  const { levelTitle, startedAtMs, people, ticks, scores, bytes } = match;
  const when = WHEN.format(startedAtMs);
  const names = people.flatMap((name, at) => [at > 0 && ', ', userText(name)]);
  return el(
    'li',
    { 'aria-label': `${levelTitle}, ${when}` },
    el('div', 'score', el('span', 'team0', `${scores[0]}`), el('span', 'team1', `${scores[1]}`)),
    el(
      'div',
      'grow',
      el(
        'p',
        'headline',
        el('strong', {}, userText(levelTitle)),
        stateTag(match),
        el('span', 'people', ...names),
      ),
      el('p', 'muted', `${when} · ${clockTime(ticks)} · ${sizeText(bytes)}`),
    ),
    actionButtons(actions),
  );
}
