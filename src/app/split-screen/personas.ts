// The names and outfits that players beside the first had last time.

import * as v from 'valibot';
import { MAX_NAME_LENGTH } from '../../api/net.ts';
import { HATS, SCARVES, suggestOutfit } from '../../view/outfits.ts';
import { suggestName } from '../settings/names.ts';
import { readStored, writeStored } from '../settings/storage.ts';
import type { Persona } from './pad-player.ts';

const KEY = 'coldsnap.pad-players';
const MOST_KEPT = 3;

const Personas = v.fallback(
  v.array(
    v.object({
      name: v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_NAME_LENGTH)),
      hat: v.picklist(HATS),
      scarf: v.picklist(SCARVES),
    }),
  ),
  [],
);

function othersThan(playing: readonly Persona[]): Persona[] {
  const kept = v.parse(Personas, readStored('localStorage', KEY));
  return kept.filter(({ name }) => playing.every((persona) => persona.name !== name));
}

/** One that is kept and is not playing, or else a new one with a hat that nobody on this screen has. */
export function nextPersona(playing: readonly Persona[]): Persona {
  for (;;) {
    const name = suggestName();
    const { hat, scarf } = suggestOutfit(name);
    const isUnlike = playing.every((other) => other.hat !== hat && other.name !== name);
    if (isUnlike) return othersThan(playing)[0] ?? { name, hat, scarf };
  }
}

/** `outdated` is what one of them was until now. */
export function keepPersonas(playing: readonly Persona[], outdated?: Persona): void {
  const others = othersThan(outdated ? [...playing, outdated] : playing);
  writeStored('localStorage', KEY, [...playing, ...others].slice(0, MOST_KEPT));
}
