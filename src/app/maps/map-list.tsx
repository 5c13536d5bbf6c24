import './maps.css';
import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { Button, FileButton } from '../ui/button.tsx';
import { takeFiles } from '../ui/files.ts';
import { Progress } from '../ui/progress.tsx';
import { sizeText } from '../ui/size-text.ts';
import { Sentence } from '../ui/words.tsx';
import type { Offer } from './catalogue.ts';
import type { MapChooser } from './chooser.ts';
import { MapCard, playersText } from './map-card.tsx';
import { checkFiles, chosenFiles, ownPiles, type Pile, removePile } from './own-files.ts';

const EMPTY = 'No maps yet. Add a Quake 3 map as a .bsp, a .pk3, a .zip or a folder, or drop one here.';

/** Case and accents make no difference to a search. */
const folded = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

function matches({ name, about }: Offer, words: readonly string[]): boolean {
  if (words.length === 0) return true;
  const { title = '', players } = about.value ?? {};
  const text = folded(`${name} ${title} ${players ? playersText(players) : ''}`);
  return words.every((word) => text.includes(word));
}

/** Runs some work from when the component shows until it goes, and anew whenever `key` changes. */
function useWork(work: (until: AbortSignal) => unknown, key: unknown): void {
  useLayoutEffect(() => {
    const showing = new AbortController();
    work(showing.signal);
    return () => showing.abort();
  }, [key]);
}

/** What the chooser is doing, and what went wrong. */
export function ChooserStatus({ chooser }: { chooser: MapChooser }) {
  const { status, progress, problems } = chooser;
  return (
    <>
      <div class="row map-status">
        <p class="muted" role="status">
          <Sentence words={status.value} />
        </p>
        <Progress label="Loading the map" share={progress} />
        {progress.value !== undefined && (
          <Button look="small" onClick={() => chooser.stop()}>
            Cancel
          </Button>
        )}
      </div>
      <div class="error map-problems" role="alert">
        {problems.value.map((words) => (
          <p key={words}>
            <Sentence words={words} />
          </p>
        ))}
      </div>
    </>
  );
}

function PileRow({ pile }: { pile: Pile }) {
  const { name, files, maps, problems } = pile;
  const holds = maps.length === 0 ? 'no map' : maps.length === 1 ? '1 map' : `${maps.length} maps`;
  const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
  return (
    <li>
      <p class="grow">
        <bdi>{name}</bdi> <span class="muted">{`${holds} · ${sizeText(bytes)}`}</span>
        {problems.length > 0 && (
          <span class="error">
            <bdi>{files.length === 1 ? problems[0].replace(`${name}: `, '') : problems[0]}</bdi>.
          </span>
        )}
      </p>
      <Button look="small" aria-label={`Remove ${name}`} onClick={() => removePile(pile)}>
        Remove
      </Button>
    </li>
  );
}

/** Every map on offer, with search, and the files that have been added. `current` is the name of the one in use. */
export function MapList({ chooser, current }: { chooser: MapChooser; current?: string }) {
  const { catalogue } = chooser;
  const search = useSignal('');
  const piles = ownPiles.value;
  useWork((until) => Promise.all([catalogue.refresh(until), checkFiles()]), chooser);
  useWork(
    (until) => catalogue.describeOwn(until),
    piles.map(({ name, files, maps }) => [name, files[0].batch, maps]).join(),
  );
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  const groups = catalogue.groups.value
    .map(([heading, offers]) => ({ heading, offers: offers.filter((offer) => matches(offer, words)) }))
    .filter(({ offers }) => offers.length > 0);
  const chooseOnly = (event: KeyboardEvent) => {
    const found = groups.flatMap(({ offers }) => offers);
    if (event.key !== 'Enter' || event.isComposing || new Set(found.map(({ name }) => name)).size !== 1)
      return;
    // The key would also press the button that gets the focus back.
    event.preventDefault();
    void chooser.choose(found[0]);
  };
  return (
    <div class="map-list">
      <div class="row map-tools">
        <input
          type="search"
          class="grow"
          aria-label="Search maps"
          placeholder="Search maps"
          autocomplete="off"
          spellcheck={false}
          // A phone's keyboard would cover the list.
          autofocus={matchMedia('(pointer: fine)').matches}
          onInput={({ currentTarget }) => {
            search.value = currentTarget.value;
          }}
          onKeyDown={chooseOnly}
        />
        <FileButton look="small" multiple onFiles={takeFiles}>
          Add map files
        </FileButton>
        <FileButton look="small" isForFolder onFiles={(files) => chooser.add(chosenFiles(files))}>
          Add a folder
        </FileButton>
      </div>
      <ChooserStatus chooser={chooser} />
      <div class="map-groups">
        {piles.length > 0 && words.length === 0 && (
          <ul class="list piles" aria-label="Added files">
            {piles.map((pile) => (
              <PileRow key={pile.files} pile={pile} />
            ))}
          </ul>
        )}
        {groups.map(({ heading, offers }) => (
          <section key={heading} aria-label={heading}>
            <h3>
              {heading} <span class="muted">{offers.length}</span>
            </h3>
            <div class="map-cards">
              {offers.map((offer) => (
                <MapCard
                  key={offer.name}
                  offer={offer}
                  isCurrent={offer.name === current}
                  onChoose={() => chooser.choose(offer)}
                />
              ))}
            </div>
          </section>
        ))}
        {groups.length === 0 && catalogue.isListed.value && (
          <p class="empty">{words.length > 0 ? 'No map has that in its title or its name.' : EMPTY}</p>
        )}
      </div>
    </div>
  );
}
