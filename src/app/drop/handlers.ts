import type { Words } from '../ui/words.tsx';

/** A file, with its path from the top of the folder that it came in. */
export interface PathedFile {
  path: string;
  file: File;
}

/** What a screen does with files. Of a kind that it has no use for, the player is told so. */
export interface DropHandlers {
  replays?(files: File[]): void;
  /** Maps, archives and textures. The work ends when they have been dealt with. */
  maps?(files: PathedFile[]): Promise<unknown>;
  /** Shows a message in place of a notice. */
  problem?(words: Words): void;
  /** Called at the moment of a drop, before anything is known of it. The work includes that of `maps`. */
  busy?(work: Promise<unknown>): void;
}
