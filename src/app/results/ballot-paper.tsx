import { useLayoutEffect } from 'preact/hooks';
import { MODES } from '../../sim/modes/index.ts';
import { startingTeam } from '../../sim/seats.ts';
import type { RoomModel } from '../play/room-model.ts';
import { arenaChoice } from '../play/setup.ts';
import { Button } from '../ui/button.tsx';
import { CARD_COUNT, FOR_LOBBY } from './series.ts';
import { useLateFocus } from './use-late-focus.ts';
import type { Vote } from './vote.ts';

interface Props {
  model: RoomModel;
  vote: Vote;
}

function Voters({ model, vote, choice }: Props & { choice: number }) {
  const voters = model.facts.members.filter((member) => vote.choiceOf(member) === choice);
  if (voters.length === 0) return null;
  const names = voters.map(({ name }) => name).join(', ');
  return (
    <span class="voters" role="img" aria-label={`Votes: ${names}`} title={names}>
      {voters.map(({ id, seat }) => (
        <span key={id} class={seat === null ? 'face' : `face team${startingTeam(seat)}`} />
      ))}
      {voters.length}
    </span>
  );
}

function Status({ model, vote }: Props) {
  const secondsLeft = vote.secondsLeft.value;
  const isAlone = model.facts.members.length === 1;
  const call = isAlone ? 'Pick the next match' : 'Vote for the next match';
  return (
    <p class="grow">
      <b>{secondsLeft === null ? call : `The vote closes in ${secondsLeft} s`}</b>
      {vote.ballot?.newTeams && <span class="rout">A rout! New teams next</span>}
    </p>
  );
}

function focusNeighbour(step: number): void {
  const buttons = [...document.querySelectorAll<HTMLElement>('.ballot button')];
  buttons.at((buttons.indexOf(document.activeElement as HTMLElement) + step) % buttons.length)?.focus();
}

/** The digits vote, and the arrows move among the buttons as a D-pad does. */
function useKeys(vote: Vote): void {
  useLayoutEffect(() => {
    const press = ({ code, target, repeat, ctrlKey, altKey, metaKey }: KeyboardEvent) => {
      const isElsewhere = target !== document.body && !(target as Element).closest?.('.ballot');
      if (isElsewhere || repeat || ctrlKey || altKey || metaKey) return;
      const card = Number(/^Digit(\d)$/.exec(code)?.[1]) - 1;
      if (card >= 0 && card < CARD_COUNT) vote.cast(card);
      else if (code.startsWith('Arrow')) focusNeighbour(/Left|Up/.test(code) ? -1 : 1);
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, [vote]);
}

/** Three cards of arena and mode, and the way back to the lobby, which a guest votes for and the host takes. */
export function BallotPaper({ model, vote }: Props) {
  const { ballot } = vote;
  const { me, isHost } = model.facts;
  const mine = me && vote.choiceOf(me);
  const firstCard = useLateFocus(ballot !== undefined);
  useKeys(vote);
  return (
    <section class="ballot" aria-label="Next match">
      <Status model={model} vote={vote} />
      <div class="cards">
        {ballot?.cards.map(({ arena, mode }, choice) => {
          const level = arena ? arenaChoice(arena) : model.choices.level;
          const { title, summary } = MODES[mode];
          return (
            <Button
              key={choice}
              ref={choice === 0 ? firstCard : undefined}
              look={`card ${level.hash === null ? level.name : ''}`}
              aria-label={`${title} on ${level.title}`}
              aria-pressed={mine === choice}
              onClick={() => vote.cast(choice)}
            >
              <span class="art">
                <kbd>{choice + 1}</kbd>
              </span>
              <b>{title}</b>
              <span class="where">
                <bdi>{level.title}</bdi>
                {!arena && ' again'}
              </span>
              <small>{summary}</small>
              <Voters {...{ model, vote, choice }} />
            </Button>
          );
        })}
      </div>
      <div class="exits">
        {isHost && model.facts.members.length > 1 && (
          <Button look="small primary" onClick={() => vote.startNow()}>
            Start now
          </Button>
        )}
        <Button
          look="small"
          aria-label="Back to lobby"
          aria-pressed={isHost ? undefined : mine === FOR_LOBBY}
          onClick={() => (isHost ? model.room.returnToLobby() : vote.cast(FOR_LOBBY))}
        >
          Back to lobby
          <Voters {...{ model, vote }} choice={FOR_LOBBY} />
        </Button>
      </div>
    </section>
  );
}
