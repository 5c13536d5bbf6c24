import { useSignal } from '@preact/signals';
import type { Ref } from 'preact';
import { TEAMS } from '../../view/teams.ts';
import type { RoomModel } from '../play/room-model.ts';
import { Choice } from '../ui/fields.tsx';
import { awardsFor } from './awards.ts';
import { BallotPaper } from './ballot-paper.tsx';
import { Icon } from './icons.tsx';
import type { Result } from './result.ts';
import { Table } from './table.tsx';
import type { Vote } from './vote.ts';

/** A small screen shows one at a time. */
const PAGES = [
  ['awards', 'Awards'],
  ['table', 'Tonight'],
] as const;

function Awards({ result: { players, winner }, myIds }: { result: Result; myIds: readonly string[] }) {
  const awards = awardsFor(players);
  return (
    <section class="awards" aria-label="Awards">
      {[winner, 1 - winner].map((team) => (
        <ul key={team} class={`team${team}`} aria-label={TEAMS[team].name}>
          {players.flatMap(({ seat, id, name, freezes, thaws, ...player }, at) =>
            player.team !== team ? (
              []
            ) : (
              <li key={seat} class={id ? (myIds.includes(id) ? 'me' : '') : 'bot'}>
                <span class="medal">
                  <Icon name={awards[at].icon} />
                </span>
                <bdi>{name}</bdi>
                <span class="tallies" role="img" aria-label={`Freezes: ${freezes}. Thaws: ${thaws}.`}>
                  <Icon name="flake" />
                  {freezes}
                  <Icon name="heart" />
                  {thaws}
                </span>
                <b>{awards[at].title}</b>
                <small>{awards[at].deed}</small>
              </li>
            ),
          )}
        </ul>
      ))}
    </section>
  );
}

interface SummaryProps {
  model: RoomModel;
  result: Result;
  vote: Vote;
  /** The space that is left clear for the view's podium. */
  podium?: Ref<HTMLDivElement>;
}

export function Summary({ model, result, vote, podium }: SummaryProps) {
  const page = useSignal<string>(PAGES[0][0]);
  const { winner, scores, players } = result;
  const myIds = model.facts.members.filter(({ isMe }) => isMe).map(({ id }) => id);
  // Players who share a screen may have been on both sides.
  const mine = players.filter(({ id }) => id && myIds.includes(id));
  const hasWon = mine.length > 0 && mine.every((player) => player.hasWon);
  return (
    <div class="summary" data-page={page.value}>
      <header class={`team${winner}`}>
        <h2>{hasWon ? 'You win!' : `${TEAMS[winner].name} wins!`}</h2>
        <p class="final-score">
          {scores[winner]}–{scores[1 - winner]}
        </p>
      </header>
      <div class="podium" ref={podium} />
      <div class="results">
        <Choice<string>
          label="Results"
          look="pages"
          options={PAGES}
          value={page.value}
          onChange={(value) => {
            page.value = value;
          }}
        />
        <Awards result={result} myIds={myIds} />
        <Table model={model} />
      </div>
      <BallotPaper model={model} vote={vote} />
    </div>
  );
}
