// The maps on offer, from the player's files, the cache and the server, and what the list shows of each.

import { computed, type Signal, signal } from '@preact/signals';
import type { MapDescription } from '../../level/quake/catalogue.ts';
import { type About, cachedFile, cachedMaps, type Label, writeAbout } from './cache.ts';
import { describeFiles } from './importer.ts';
import type { ImportedMap } from './jobs.ts';
import { ownFiles, ownPiles } from './own-files.ts';
import { describeOffered, offeredMaps } from './server-maps.ts';
import { fromCache, fromFiles, fromServer, type Loading } from './shelf.ts';

export interface Offer {
  name: string;
  /** It comes later than the name, and not at all for a broken map. */
  about: Signal<About | undefined>;
  load(loading: Loading): Promise<ImportedMap>;
}

export type Group = readonly [heading: string, offers: Offer[]];

const unknown = () => signal<About | undefined>(undefined);

function aboutOf({ title, players, levelShot }: MapDescription): About {
  const shot = levelShot && new Blob([levelShot.bytes as BlobPart], { type: levelShot.type });
  return { title, players, shot };
}

function cachedOffer(label: Label): Offer & { label: Label } {
  const load = async (loading: Loading) => {
    const map = await fromCache(label, loading);
    if (!map) throw new Error(`${label.name}: this browser no longer has it`);
    return map;
  };
  return { name: label.name, about: signal(label.about), load, label };
}

/** For each name, the version that was played last. Of its copies, the largest has the most textures. */
function bestOfEach(labels: Label[]): Label[] {
  const newest = labels.filter(({ name }, at) => labels.findIndex((other) => other.name === name) === at);
  return newest.map(
    ({ name, hash }) =>
      labels
        .filter((other) => other.name === name && other.hash === hash)
        .sort((a, b) => b.bytes - a.bytes)[0],
  );
}

export class Catalogue {
  private readonly ownAbouts = new Map<string, Offer['about']>();
  private readonly cached = signal<ReturnType<typeof cachedOffer>[]>([]);
  private readonly served = signal<Offer[]>([]);
  /** False until the cache and the server have answered. */
  readonly isListed = signal(false);

  private readonly own = computed(() =>
    [...new Set(ownPiles.value.flatMap(({ maps }) => maps))].sort().map((name): Offer => {
      const about = this.ownAbouts.get(name) ?? unknown();
      this.ownAbouts.set(name, about);
      return { name, about, load: (loading) => fromFiles(name, loading) };
    }),
  );

  readonly groups = computed<Group[]>(() => {
    const own = this.own.value;
    const cached = this.cached.value.filter(({ name }) => !own.some((offer) => offer.name === name));
    return [
      ['Your files', own],
      ['Played before', cached],
      ['On this server', this.served.value],
    ];
  });

  /** Asks the cache and the server what they have now. What cannot be described keeps its bare name. */
  async refresh(until: AbortSignal): Promise<void> {
    await Promise.allSettled([this.listCached(until), this.listServed(until)]);
    this.isListed.value = true;
  }

  async describeOwn(until: AbortSignal): Promise<void> {
    const names = this.own.peek().map(({ name }) => name);
    if (names.length === 0) return;
    await describeFiles(ownFiles(), names, until, (map) => {
      const about = this.ownAbouts.get(map.name);
      if (about) about.value = aboutOf(map);
    }).catch(() => {});
  }

  private async listCached(until: AbortSignal): Promise<void> {
    this.cached.value = bestOfEach(await cachedMaps()).map(cachedOffer);
    for (const { name, about, label } of this.cached.peek()) {
      const file = about.peek() ? undefined : await cachedFile(label);
      if (!file) continue;
      await describeFiles([{ file, path: file.name, batch: 0 }], [name], until, (map) => {
        about.value = aboutOf(map);
        void writeAbout(label.bundleHash, about.value);
      });
    }
  }

  private async listServed(until: AbortSignal): Promise<void> {
    const abouts = new Map(this.served.peek().map(({ name, about }) => [name, about]));
    const offers = (await offeredMaps()).map(
      (name): Offer => ({
        name,
        about: abouts.get(name) ?? unknown(),
        load: (loading) => fromServer(name, loading),
      }),
    );
    this.served.value = offers;
    if (offers.length === 0) return;
    await describeOffered(until, ({ name, ...about }) => {
      const offer = offers.find((each) => each.name === name);
      if (offer) offer.about.value = about;
    });
  }
}
