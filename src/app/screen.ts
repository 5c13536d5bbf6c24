import type { ComponentChild } from 'preact';

/** What fills the page at one time. */
export interface Screen {
  /** Rendered once. From then on its components follow the signals that they read. */
  content: ComponentChild;
  /** Draws one frame of the 3D view. A screen without it stands over the title's live scene. */
  draw?(elapsedMs: number, nowMs: number): void;
  /** Escape, a gamepad's B, or the browser's Back. */
  back?(): void;
  /** For a screen that `back` must not leave: what the browser's Back does instead. */
  browserBack?(): void;
  /** Called once, when another screen takes over. */
  close?(): void;
}
