import { render } from 'preact';
import { GameView } from '../view/game-view.ts';
import { giveWay } from '../view/give-way.ts';
import { learnLayout } from './input/key-labels.ts';
import { paintFacesWith } from './lobby/face.tsx';
import { storeForOffline } from './offline/updates.ts';
import { startNavigationWorker } from './play/prepare.ts';
import { exposeStatus } from './play/status.ts';
import { problemScreen } from './screens/message.tsx';
import { followLink, titleScreen } from './screens/title.tsx';
import { lazySettingsDialog } from './settings/lazy-dialog.tsx';
import { keptSuggestion } from './settings/names.ts';
import { SettingsStore } from './settings/store.ts';
import { Shell } from './shell.ts';
import { mendClicks } from './ui/clicks.ts';
import { catchDrops } from './ui/files.ts';
import { messageOf } from './ui/message-of.ts';
import { Notices, notify } from './ui/notices.tsx';

const [stage, screens, overlays, tooOld] = document.querySelectorAll<HTMLElement>(
  '#stage, #screen, #overlays, #too-old',
);
const reload = () => location.reload();

function openView(): GameView | undefined {
  try {
    return new GameView(stage);
  } catch (error) {
    const again = { label: 'Try again', run: reload, look: 'primary' };
    render(problemScreen('This browser cannot draw the game', messageOf(error), again).content, screens);
    return undefined;
  }
}

/** A fault in the game would otherwise show only as something that has silently stopped. */
function tellOfFault({ error }: ErrorEvent): void {
  if (!error) return;
  removeEventListener('error', tellOfFault);
  notify(`Something went wrong: ${messageOf(error)}`, { label: 'Reload', run: reload });
}

function start(view: GameView): void {
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const settings = new SettingsStore({ name: keptSuggestion(), reducedMotion });
  settings.followOtherTabs();
  const shell = new Shell({ stage, screens, view, settings, titleScreen });
  const SettingsDialog = lazySettingsDialog(settings, shell.isSettingsOpen, (outfit, canvas) =>
    view.portray(outfit, canvas),
  );
  render(
    <>
      <Notices />
      <SettingsDialog />
    </>,
    overlays,
  );
  // The dialog would hide what becomes of the file.
  catchDrops(() => {
    shell.isSettingsOpen.value = false;
  });
  paintFacesWith((outfit, canvas) => view.portray(outfit, canvas));
  followLink(shell);
  storeForOffline();
}

addEventListener('error', tellOfFault);
exposeStatus();
mendClicks();
void learnLayout();

const view = getComputedStyle(tooOld).display === 'none' && openView();
if (view) {
  startNavigationWorker();
  // Each half of opening the page is long enough for a task of its own.
  void giveWay()
    .then(() => start(view))
    .catch(reportError);
}
