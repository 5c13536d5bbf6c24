/**
 * A built script is named by a hash of its contents, and those name the scripts and Workers that it uses. So any change
 * to the importer or the simulation changes this. In development, where names stay, each visit is a new build.
 */
export const BUILD = import.meta.env.DEV
  ? `${performance.timeOrigin}`
  : `${new URL(import.meta.url).pathname.split('/').at(-1)}`;
