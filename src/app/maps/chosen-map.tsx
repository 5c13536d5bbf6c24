import type { RoomModel } from '../play/room-model.ts';
import { Progress } from '../ui/progress.tsx';

/** The room's imported map, in one line. Nearly every map has warnings, so they are folded away. */
export function ChosenMap({ model }: { model: RoomModel }) {
  const { title, warnings } = model.choices.level;
  const name = <b dir="auto">{title}</b>;
  return (
    <div class="map">
      {warnings.length === 0 ? (
        name
      ) : (
        <details>
          <summary>
            {name}
            <span class="muted">{warnings.length === 1 ? '1 warning' : `${warnings.length} warnings`}</span>
          </summary>
          {warnings.map((warning) => (
            <p key={warning} class="muted">
              {warning}
            </p>
          ))}
        </details>
      )}
      <Progress label="Map download" share={model.levels.progress} />
    </div>
  );
}
