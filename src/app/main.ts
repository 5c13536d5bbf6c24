import { GameView } from '../view/game-view.ts';
import { learnLayout } from './input/key-labels.ts';
import { exposeStatus } from './play/status.ts';
import { problemScreen } from './screens/message.ts';
import { followLink, titleScreen } from './screens/title.ts';
import { suggestName } from './settings/names.ts';
import { SettingsStore } from './settings/store.ts';
import { Shell } from './shell.ts';
import { button, messageOf } from './ui/dom.ts';
import { notify } from './ui/notices.ts';

const [stage, screens] = document.querySelectorAll<HTMLElement>('#stage, #screen');

function openView(): GameView | undefined {
  try {
    return new GameView(stage);
  } catch (error) {
    const reload = button('Try again', () => location.reload(), 'primary');
    screens.append(problemScreen('This browser cannot draw the game', messageOf(error), reload).element);
    return undefined;
  }
}

/** A fault in the game would otherwise show only as something that has silently stopped. */
function tellOfFault({ error }: ErrorEvent): void {
  if (!error) return;
  removeEventListener('error', tellOfFault);
  notify(`Something went wrong: ${messageOf(error)}`, { label: 'Reload', run: () => location.reload() });
}

addEventListener('error', tellOfFault);
exposeStatus();
void learnLayout();
// A dropped file would otherwise replace the page, and end the match.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());

const view = openView();
if (view) {
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const settings = new SettingsStore({ name: suggestName(), reducedMotion });
  followLink(new Shell({ stage, screens, view, settings, titleScreen }));
}
