// What the host can do to make a match fair, beside moving people.

import { useSignal } from '@preact/signals';
import { LARGEST_TEAM } from '../play/line-up.ts';
import { areAllTogether, keptFor, peopleIn } from '../play/room-facts.ts';
import type { RoomModel } from '../play/room-model.ts';
import { describeHandicap, NO_HANDICAP, RULE_CHOICES } from '../play/rule-choices.ts';
import { Button } from '../ui/button.tsx';
import { Select } from '../ui/fields.tsx';

const HANDICAPS = [50, 75, NO_HANDICAP, 150, 200].map(
  (percent) => [percent, describeHandicap(percent)] as const,
);

export function BotSkillChoice({ model, team }: { model: RoomModel; team: number }) {
  const rule = team === 0 ? 'botSkill0' : 'botSkill1';
  const { rules } = model.choices;
  return (
    <fieldset class="row skill" title="Auto evens out the sides" disabled={!model.facts.isHost}>
      <span class="grow">Bot skill</span>
      <Select
        {...RULE_CHOICES[rule]}
        value={rules[rule]}
        onChange={(skill) => model.choose({ rules: { ...rules, [rule]: skill } })}
      />
    </fieldset>
  );
}

export function HandicapChoice({ model }: { model: RoomModel }) {
  const { facts, choices } = model;
  const people = peopleIn(facts);
  const chosenId = useSignal(facts.me?.id);
  const id = (people.find((person) => person.id === chosenId.value) ?? people.at(0))?.id;
  if (!id) return null;
  const change = (percent: number) =>
    model.publish({ handicaps: keptFor(facts, { ...choices.handicaps, [id]: percent }) });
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
export function UsAgainstTheBots({ model }: { model: RoomModel }) {
  const people = peopleIn(model.facts);
  const isTogether = areAllTogether(model.facts);
  if (people.length < 2 || people.length > LARGEST_TEAM) return null;
  const press = () => {
    if (!isTogether) model.publish({ rules: { ...model.choices.rules, teamSize: people.length } });
    model.seatTeams(people.map((_, at) => (isTogether ? at % 2 : 0)));
  };
  return (
    <Button look="small" aria-pressed={isTogether} onClick={press}>
      Us against the bots
    </Button>
  );
}
