import { useSignal } from '@preact/signals';
import type { ComponentChild } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { ARENA_NAMES } from '../../level/arenas/index.ts';
import { RULE_CHOICES } from '../play/rule-choices.ts';
import { arenaChoice, mapChoice } from '../play/setup.ts';
import type { Stay } from '../play/stay.ts';
import { Choice, Toggle } from '../ui/fields.tsx';
import { Progress } from '../ui/progress.tsx';

const ARENAS = ARENA_NAMES.map((name) => [name, arenaChoice(name).title, name] as const);

/** The picker's code is fetched once a host needs it. */
function ImportedMaps({ stay }: { stay: Stay }) {
  const shown = useSignal<ComponentChild>(null);
  useLayoutEffect(() => {
    stay.levels.loadCode().then(
      ({ MapPicker }) => {
        shown.value = (
          <MapPicker onPick={(level, id) => stay.choose({ level: mapChoice(level, id.bundleHash) })} />
        );
      },
      () => {
        shown.value = <p class="muted">Quake 3 maps cannot be added: the server did not answer.</p>;
      },
    );
  }, [stay]);
  return shown.value;
}

/** The arena and the rules. Everyone sees them, and the host changes them. */
export function MatchOptions({ stay }: { stay: Stay }) {
  const { level, rules } = stay.choices;
  const { isHost } = stay.facts;
  return (
    <section class="panel options">
      <fieldset class="stack" disabled={!isHost}>
        <Choice<string>
          label="Arena"
          look="arenas"
          options={ARENAS}
          value={level.hash === null ? level.name : ''}
          onChange={(name) => stay.choose({ level: arenaChoice(name) })}
        />
        {level.hash !== null && (
          <div class="map">
            <b>
              <bdi>{level.title}</bdi>
            </b>
            <Progress label="Map download" share={stay.levels.progress} />
            {level.warnings.map((warning) => (
              <p key={warning} class="muted">
                {warning}
              </p>
            ))}
          </div>
        )}
        {isHost && <ImportedMaps stay={stay} />}
        {RULE_CHOICES.map(([rule, { label, options }]) => {
          const change = (value: number | boolean) =>
            stay.choose({ rules: { ...stay.choices.rules, [rule]: Number(value) } });
          return options ? (
            <Choice key={rule} label={label} options={options} value={rules[rule]} onChange={change} />
          ) : (
            <Toggle key={rule} label={label} value={rules[rule] !== 0} onChange={change} />
          );
        })}
      </fieldset>
    </section>
  );
}
