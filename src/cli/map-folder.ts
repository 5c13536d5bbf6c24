import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Archive } from '../level/quake/archive.ts';
import { openMap } from '../level/quake/bundle.ts';
import { Library } from '../level/quake/library.ts';
import { MAP_LIMITS, MapError } from '../level/quake/limits.ts';
import { fileSource, isPipe, withFileErrors } from './files.ts';
import { printProblem, UnusableInput } from './output.ts';

/** The maps in the .bsp and .pk3 files at the top of a folder. */
export interface MapFolder {
  names: string[];
  /** One map with only the images that it uses, read from the files as it is sent. Throws a MapError for a broken map. */
  bundle(name: string): Archive | undefined;
}

function refusalOf(error: unknown): MapError {
  if (error instanceof MapError) return error;
  // Its message holds a path on the server, which is no business of a visitor.
  if (error instanceof UnusableInput) return new MapError('the server can no longer read this map');
  throw error;
}

/** Reports and skips a file that cannot be used. */
export function openMapFolder(folder: string): MapFolder {
  const files = withFileErrors(`read the folder ${folder}`, () => readdirSync(folder)).filter(
    (file) => /^[^.].*\.(bsp|pk3)$/i.test(file) && !isPipe(join(folder, file)),
  );
  if (files.length > MAP_LIMITS.files) {
    throw new UnusableInput(`${folder} holds more than the limit of ${MAP_LIMITS.files} map files`);
  }
  const library = new Library();
  for (const file of files) {
    try {
      library.add(fileSource(join(folder, file)));
    } catch (error) {
      if (!(error instanceof MapError || error instanceof UnusableInput)) throw error;
      printProblem(`skipped ${error.message}`);
    }
  }
  const names = library.mapNames;
  // Refusals are kept too, so that no request makes the server parse a map twice.
  const bundles = new Map<string, Archive | MapError>();
  const build = (name: string) => {
    try {
      return openMap(library, name).bundle;
    } catch (error) {
      return refusalOf(error);
    }
  };
  return {
    names,
    bundle(name) {
      if (!names.includes(name)) return undefined;
      const bundle = bundles.get(name) ?? build(name);
      bundles.set(name, bundle);
      if (bundle instanceof MapError) throw bundle;
      return bundle;
    },
  };
}
