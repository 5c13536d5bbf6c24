import { startingTeam } from '../../sim/seats.ts';
import type { ScreenBox } from '../../view/frame.ts';
import { EmoteWheel } from '../input/emotes.tsx';
import { GAMEPAD_LABELS } from '../input/gamepad.ts';
import { PadIcon } from './join-dialog.tsx';
import type { SplitScreen } from './split-screen.ts';

function inPercent(box: ScreenBox) {
  return Object.fromEntries(Object.entries(box).map(([side, share]) => [side, `${100 * share}%`]));
}

function Legend({ split, local }: { split: SplitScreen; local: number }) {
  const { controls } = split.shell;
  const panes = split.panes.value;
  if (!panes?.isBriefing.value || (local === 0 && controls.device === 'touch')) return null;
  const { beamAllowed, snowballAllowed } = panes.match.predicted.world.rules;
  const isAllowed = { beam: beamAllowed, snowball: snowballAllowed, tag: true, jump: true, slide: true };
  const actions = (Object.keys(isAllowed) as (keyof typeof isAllowed)[]).filter((each) => isAllowed[each]);
  return (
    <ul class="pane-legend bar">
      {actions.map((action) => (
        <li key={action}>
          <kbd>{local === 0 ? controls.label(action) : GAMEPAD_LABELS[action]}</kbd> {action}
        </li>
      ))}
    </ul>
  );
}

function PaneNotes({ split, local }: { split: SplitScreen; local: number }) {
  const player = split.players.value[local - 1];
  // A paused practice hears of a new player only when it goes on.
  const member = split.memberAt(local);
  const seat = member?.seat ?? null;
  return (
    <>
      <p class={seat === null ? 'pane-plate' : `pane-plate team${startingTeam(seat)}`}>
        <b>{local + 1}</b>
        <bdi>{player?.persona.name ?? member?.name}</bdi>
      </p>
      {split.isAway(local) ? (
        <p class="pane-news bar" role="status">
          <PadIcon />
          <b>{seat === null ? 'No gamepad' : 'A bot is playing for you'}</b>
          Plug your gamepad in, and press A
        </p>
      ) : (
        player &&
        member?.seat === null && <p class="pane-news bar">Watching: no seat is free in this match</p>
      )}
      {seat !== null && !split.isAway(local) && <Legend {...{ split, local }} />}
      {player && <EmoteWheel controls={player} />}
    </>
  );
}

/** The lines between the panes, and whose each one is. */
export function PaneOverlay({ split }: { split: SplitScreen }) {
  const boxes = split.panes.value?.boxes.value ?? [];
  if (boxes.length === 0) return null;
  const layout = boxes.length > 2 ? 'quarters' : boxes[1].left > 0 ? 'columns' : 'rows';
  return (
    <div class="split-panes" data-layout={layout}>
      {boxes.map((box, local) => (
        <div key={local} class="split-pane" style={inPercent(box)}>
          {local <= split.players.value.length && <PaneNotes {...{ split, local }} />}
        </div>
      ))}
    </div>
  );
}
