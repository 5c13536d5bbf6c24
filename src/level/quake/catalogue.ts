// What a list of maps shows of each, without the cost of loading it.

import { strToU8 } from 'fflate';
import { units } from '../../sim/math/fixed.ts';
import type { Point } from '../../sim/math/vector.ts';
import { readEntityText } from './bsp.ts';
import { readLumps } from './bsp-lumps.ts';
import { readWords } from './encodings.ts';
import { type Entity, parseEntities } from './entities.ts';
import type { Library, MapFile } from './library.ts';
import { MAP_LIMITS, MapError, withFileName } from './limits.ts';
import { type Picture, readPicture } from './picture.ts';
import { type Entry, unpack, unpackMap } from './pk3.ts';
import { spawnsOf } from './spawns.ts';
import { clipText, fileNameOf, withoutExtension } from './text.ts';

export interface MapDescription<Shot = Picture> {
  name: string;
  title: string;
  /** The most that it suits. */
  players: number;
  levelShot?: Shot;
}

/** Spawn points closer than this are in one spot. */
const SAME_SPOT_DISTANCE = units(512);
const MOST_PLAYERS = 16;

function stemOf({ path }: MapFile): string {
  return withoutExtension(fileNameOf(path));
}

/** Drops Quake's colour codes, and what cannot be shown or would turn the text round it. */
function plainTitle(text: string): string {
  const plain = text.replace(/\^x[\da-f]{3}|\^\w/gi, '').replace(/(\\n|[\p{Cc}\p{Bidi_C}\s])+/gu, ' ');
  return clipText(plain.trim(), MAP_LIMITS.nameLength);
}

/** The title that a list beside the map gives it, or none. */
export function listedTitle(library: Library, file: MapFile): string {
  return plainTitle(library.assets.title(stemOf(file)) ?? '');
}

export function titleOf(library: Library, file: MapFile, entities: readonly Entity[]): string {
  const message = entities.find(({ kind }) => kind === 'worldspawn')?.text('message') ?? '';
  return plainTitle(readWords(strToU8(message, true), 'text')) || listedTitle(library, file) || file.name;
}

export function levelShotOf(library: Library, file: MapFile): Entry | undefined {
  const names = [`levelshots/${stemOf(file)}.jpg`, `maps/${stemOf(file)}.jpg`];
  return names.map((name) => library.assets.image(name, file.path)).find(Boolean);
}

/** One player for each spot to start in. Maps for teams heap dozens of spawn points in each base. */
function playersSuited(places: readonly Point[]): number {
  const spots: Point[] = [];
  for (const place of places) {
    const isApart = (spot: Point) =>
      spot.some((value, axis) => Math.abs(value - place[axis]) >= SAME_SPOT_DISTANCE);
    if (spots.length < MOST_PLAYERS && spots.every(isApart)) spots.push(place);
  }
  return Math.max(2, spots.length + (spots.length % 2));
}

/** A list does without a picture that is broken. */
export function pictureOf(entry: Entry | undefined): Picture | undefined {
  try {
    return entry && readPicture(unpack(entry, MAP_LIMITS.imageBytes));
  } catch (error) {
    if (!(error instanceof MapError)) throw error;
    return undefined;
  }
}

/** Unpacks the map, but parses only its entities. Its level shot is left for `pictureOf`. */
export function describeMap(library: Library, name: string): MapDescription<Entry> {
  return library.withWorkingVersion(name, (file) =>
    withFileName(file.name, () => {
      const entities = parseEntities(readEntityText(readLumps(unpackMap(file))));
      return {
        name,
        title: titleOf(library, file, entities),
        players: playersSuited(spawnsOf(entities, library.importer).map(({ position }) => position)),
        levelShot: levelShotOf(library, file),
      };
    }),
  );
}
