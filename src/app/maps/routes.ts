// The bots' routes round a map, kept from one visit to the next.

import { keepNavigation, keptNavigation, type Navigation } from '../../sim/bots/navigation/navigation.ts';
import { restoreNavigation } from '../play/cloned.ts';
import { BUILD } from './build-name.ts';
import { BuiltStore } from './built.ts';
import type { ImportedMap } from './jobs.ts';

const store = new BuiltStore(BUILD);
const stored = new WeakSet<Navigation>();

/** A map could be made to have another's level hash, but not its SHA-256. */
const keyOf = ({ bundleHash, level }: ImportedMap) => `routes ${bundleHash} ${level.physics.hash}`;

/** Returns whether there were any. They name their rules, and a match by others finds its own. */
export async function recallRoutes(map: ImportedMap): Promise<boolean> {
  const navigation = await store.read<Navigation>(keyOf(map));
  if (!navigation) return false;
  stored.add(navigation);
  keepNavigation(map.level.physics, restoreNavigation(navigation));
  return true;
}

/** Stores those that were found last, unless they are stored already. */
export async function storeRoutes(map: ImportedMap): Promise<void> {
  const navigation = keptNavigation(map.level.physics);
  if (!navigation || stored.has(navigation)) return;
  stored.add(navigation);
  await store.write(keyOf(map), navigation);
}
