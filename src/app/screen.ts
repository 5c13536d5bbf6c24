/** What fills the page at one time. */
export interface Screen {
  element: HTMLElement;
  /** Draws one frame of the 3D view. A screen without it stands over the title's live scene. */
  draw?(elapsedMs: number, nowMs: number): void;
  /** Escape, or a gamepad's B. */
  back?(): void;
  /** Called once, when another screen takes over. */
  close?(): void;
}
