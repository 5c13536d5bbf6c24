import { ARENA_NAMES } from '../../level/arenas/index.ts';
import { modeNumber, modeOf } from '../../sim/modes/index.ts';
import { ChosenMap } from '../maps/chosen-map.tsx';
import { MapPicker } from '../maps/picker.tsx';
import { areAllTogether, peopleIn } from '../play/room-facts.ts';
import { type ChosenRule, RULE_CHOICES } from '../play/rule-choices.ts';
import { arenaChoice, SMALL_ARENA } from '../play/setup.ts';
import type { Stay } from '../play/stay.ts';
import { Button } from '../ui/button.tsx';
import { Choice, Toggle } from '../ui/fields.tsx';
import { More } from '../ui/more.tsx';
import { ChatSwitch } from './chat-box.tsx';
import { HandicapChoice } from './fairness.tsx';

const ARENAS = ARENA_NAMES.map((name) => [name, arenaChoice(name).title, name] as const);
const FISH = modeNumber('fish');

function RuleField({ stay, rule, look }: { stay: Stay; rule: ChosenRule; look?: string }) {
  const { rules } = stay.choices;
  const choice = RULE_CHOICES[rule];
  const change = (value: number | boolean) =>
    stay.choose({ rules: { ...stay.choices.rules, [rule]: Number(value) } });
  return 'options' in choice ? (
    <Choice<number> {...choice} look={look} value={rules[rule]} onChange={change} />
  ) : (
    <Toggle {...choice} value={rules[rule] !== 0} onChange={change} />
  );
}

function FishForTwo({ stay }: { stay: Stay }) {
  const { facts, choices } = stay;
  if (peopleIn(facts).length !== 2 || areAllTogether(facts) || choices.rules.mode === FISH) return null;
  const level = choices.level.hash === null ? arenaChoice(SMALL_ARENA) : choices.level;
  const accept = () => stay.publish({ level, rules: { ...choices.rules, mode: FISH, teamSize: 1 } });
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
        {level.hash !== null && <ChosenMap stay={stay} />}
        {isHost && <MapPicker stay={stay} />}
        <RuleField stay={stay} rule="mode" look="modes" />
        <p class="muted">{modeOf(rules).summary}</p>
        <FishForTwo stay={stay} />
        <RuleField stay={stay} rule="teamSize" />
        <RuleField stay={stay} rule="scoreLimit" />
      </fieldset>
      <More>
        <fieldset class="stack" disabled={!isHost}>
          {isHost && <HandicapChoice stay={stay} />}
          <RuleField stay={stay} rule="friendlyFire" />
          <RuleField stay={stay} rule="ghostSwap" />
          {stay.invitation && <ChatSwitch stay={stay} />}
        </fieldset>
      </More>
    </section>
  );
}
