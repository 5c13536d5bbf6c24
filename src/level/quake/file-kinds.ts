// What a file is for, by its path.

export const IMAGE_EXTENSIONS = ['.tga', '.jpg', '.jpeg', '.png'];

/** The resource forks that macOS writes beside every file, under the same extension. */
export const MAC_METADATA = /(^|[/\\])(__macosx[/\\]|\._[^/\\]*$)/i;
export const MAP_FILE = /\.bsp$/i;
export const ARCHIVE_FILE = /\.(pk3|dpk|zip)$/i;
/** Images, models, scripts, and the lists that give maps their titles. */
export const ASSET_FILE = /\.(tga|jpe?g|png|md3|shader|arena|mapinfo)$/i;

/** Whether a file in a folder or an archive is of any use to a map. */
export function isMapFile(path: string): boolean {
  return !MAC_METADATA.test(path) && [MAP_FILE, ARCHIVE_FILE, ASSET_FILE].some((kind) => kind.test(path));
}
