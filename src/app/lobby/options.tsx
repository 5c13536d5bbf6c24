import { ARENA_NAMES } from '../../level/arenas/index.ts';
import { modeNumber, modeOf } from '../../sim/modes/index.ts';
import { ChosenMap } from '../maps/chosen-map.tsx';
import { MapPicker } from '../maps/picker.tsx';
import { areAllTogether, peopleIn } from '../play/room-facts.ts';
import type { RoomModel } from '../play/room-model.ts';
import { type ChosenRule, RULE_CHOICES } from '../play/rule-choices.ts';
import { arenaChoice, SMALL_ARENA } from '../play/setup.ts';
import { Button } from '../ui/button.tsx';
import { Choice, Toggle } from '../ui/fields.tsx';
import { More } from '../ui/more.tsx';
import { ChatSwitch } from './chat-box.tsx';
import { HandicapChoice } from './fairness.tsx';

const ARENAS = ARENA_NAMES.map((name) => [name, arenaChoice(name).title, name] as const);
const FISH = modeNumber('fish');

function RuleField({ model, rule, look }: { model: RoomModel; rule: ChosenRule; look?: string }) {
  const { rules } = model.choices;
  const choice = RULE_CHOICES[rule];
  const change = (value: number | boolean) =>
    model.choose({ rules: { ...model.choices.rules, [rule]: Number(value) } });
  return 'options' in choice ? (
    <Choice<number> {...choice} look={look} value={rules[rule]} onChange={change} />
  ) : (
    <Toggle {...choice} value={rules[rule] !== 0} onChange={change} />
  );
}

function FishForTwo({ model }: { model: RoomModel }) {
  const { facts, choices } = model;
  if (peopleIn(facts).length !== 2 || areAllTogether(facts) || choices.rules.mode === FISH) return null;
  const level = choices.level.hash === null ? arenaChoice(SMALL_ARENA) : choices.level;
  const accept = () => model.publish({ level, rules: { ...choices.rules, mode: FISH, teamSize: 1 } });
  return (
    <p class="row suggestion">
      <span class="grow">Two of you? Fish is made for one against one.</span>
      {facts.isHost && (
        <Button look="small mint" onClick={accept}>
          Try Fish
        </Button>
      )}
    </p>
  );
}

/** The arena and the rules. Everyone sees them, and the host changes them. */
export function MatchOptions({ model }: { model: RoomModel }) {
  const { level, rules } = model.choices;
  const { isHost } = model.facts;
  return (
    <section class="panel options">
      <fieldset class="stack" disabled={!isHost}>
        <Choice<string>
          label="Arena"
          look="arenas"
          options={ARENAS}
          value={level.hash === null ? level.name : ''}
          onChange={(name) => model.choose({ level: arenaChoice(name) })}
        />
        {level.hash !== null && <ChosenMap model={model} />}
        {isHost && <MapPicker model={model} />}
        <RuleField model={model} rule="mode" look="modes" />
        <p class="muted">{modeOf(rules).summary}</p>
        <FishForTwo model={model} />
        <RuleField model={model} rule="teamSize" />
        <RuleField model={model} rule="scoreLimit" />
      </fieldset>
      <More>
        <fieldset class="stack" disabled={!isHost}>
          {isHost && <HandicapChoice model={model} />}
          <RuleField model={model} rule="friendlyFire" />
          <RuleField model={model} rule="ghostSwap" />
          {model.invitation && <ChatSwitch model={model} />}
        </fieldset>
      </More>
    </section>
  );
}
