/**
 * The version of the importer that new matches use. A replay names its map by the hash of what the importer made
 * of it, so the old readings are kept: put any change to a map's collision data, or to which file a map's name
 * leads to, behind a test of `library.importer` or `conversion.importer`.
 */
export const IMPORTER_VERSION = 2;
