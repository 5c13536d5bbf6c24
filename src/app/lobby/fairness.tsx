// What the host can do to make a match fair, beside moving people.

import { useSignal } from '@preact/signals';
import { LARGEST_TEAM } from '../play/line-up.ts';
import { areAllTogether, keptFor, peopleIn } from '../play/room-facts.ts';
import { describeHandicap, NO_HANDICAP, RULE_CHOICES } from '../play/rule-choices.ts';
import type { Stay } from '../play/stay.ts';
import { Button } from '../ui/button.tsx';
import { Select } from '../ui/fields.tsx';

const HANDICAPS = [50, 75, NO_HANDICAP, 150, 200].map(
  (percent) => [percent, describeHandicap(percent)] as const,
);

export function BotSkillChoice({ stay, team }: { stay: Stay; team: number }) {
  const rule = team === 0 ? 'botSkill0' : 'botSkill1';
  const { rules } = stay.choices;
  return (
    <fieldset class="row skill" title="Auto evens out the sides" disabled={!stay.facts.isHost}>
      <span class="grow">Bot skill</span>
      <Select
        {...RULE_CHOICES[rule]}
        value={rules[rule]}
        onChange={(skill) => stay.choose({ rules: { ...rules, [rule]: skill } })}
      />
    </fieldset>
  );
}

export function HandicapChoice({ stay }: { stay: Stay }) {
  const { facts, choices } = stay;
  const people = peopleIn(facts);
  const chosenId = useSignal(facts.me?.id);
  const id = (people.find((person) => person.id === chosenId.value) ?? people.at(0))?.id;
  if (!id) return null;
  const change = (percent: number) =>
    stay.publish({ handicaps: keptFor(facts, { ...choices.handicaps, [id]: percent }) });
  return (
    <div class="field handicap">
      <span>Handicap</span>
      {people.length > 1 && (
        <Select
          label="Player to handicap"
          options={people.map((person) => [person.id, person.name] as const)}
          value={id}
          onChange={(other) => {
            chosenId.value = other;
          }}
        />
      )}
      <Select
        label="Handicap"
        options={HANDICAPS}
        value={choices.handicaps[id] ?? NO_HANDICAP}
        onChange={change}
      />
    </div>
  );
}

/** Puts everyone on one team, against as many bots. A second press shares them out again. */
export function UsAgainstTheBots({ stay }: { stay: Stay }) {
  const people = peopleIn(stay.facts);
  const isTogether = areAllTogether(stay.facts);
  if (people.length < 2 || people.length > LARGEST_TEAM) return null;
  const press = () => {
    if (!isTogether) stay.publish({ rules: { ...stay.choices.rules, teamSize: people.length } });
    stay.seatTeams(people.map((_, at) => (isTogether ? at % 2 : 0)));
  };
  return (
    <Button look="small" aria-pressed={isTogether} onClick={press}>
      Us against the bots
    </Button>
  );
}
