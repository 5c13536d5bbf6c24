import type { Archive } from '../level/quake/archive.ts';
import type { MapDescription } from '../level/quake/catalogue.ts';
import type { Picture } from '../level/quake/picture.ts';

export interface MapFolder {
  readonly names: string[];
  /** One map with only the images that it uses, read from the files as it is sent. Throws a MapError for a broken map. */
  bundle(name: string): Archive | undefined;
  /** What a list shows of a map that `names` last had. Nothing, for a broken one. */
  describe(name: string): MapDescription<unknown> | undefined;
  levelShot(name: string): Picture | undefined;
}
