/**
 * What differs between versions of the importer. A replay names its map by the hash of what the importer made of it,
 * so the old readings are kept. Put any change to a map's collision data, or to which file a map's name leads to,
 * behind a switch that is off in the released versions.
 */
export interface ImporterVersion {
  readonly number: number;
  /** Names keep letters of any script, and maps with one file name are told apart by their folders. */
  readonly fullNames?: true;
  /** Quake Live's `tdm`, `notq3a` and `not_gametype` say which entities are in play. */
  readonly quakeLiveModes?: true;
  /** The spawn points of the games that grew from Quake 3 count. */
  readonly otherGamesSpawns?: true;
  /** `func_wall` and `func_illusionary` become part of the world. */
  readonly walls?: true;
  /** Rotators and pendulums turn. */
  readonly turningMovers?: true;
  /** A trigger or relay may be for one team only. */
  readonly teamTriggers?: true;
  /** Health items become mugs of cocoa. */
  readonly cocoa?: true;
}

/** In order, from version 1. A switch that a row lacks is off. */
const IMPORTER_VERSIONS: readonly ImporterVersion[] = [
  { number: 1 },
  {
    number: 2,
    fullNames: true,
    quakeLiveModes: true,
    otherGamesSpawns: true,
    walls: true,
    turningMovers: true,
    teamTriggers: true,
    cocoa: true,
  },
];

/** The version that new matches use. */
export const IMPORTER_VERSION = IMPORTER_VERSIONS.length;

export const importerVersion = (number = IMPORTER_VERSION): ImporterVersion => IMPORTER_VERSIONS[number - 1];
