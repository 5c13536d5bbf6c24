// Plain DOM helpers, for the page and the devtools alike.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Leaves equal text alone, so that it can be selected, and a click on it is not lost. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Gives a canvas as many pixels as it is shown with, clears it, and returns a pen that works in CSS pixels. */
export function freshPen(canvas: HTMLCanvasElement): CanvasRenderingContext2D | null {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext('2d');
  pen?.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/** Long enough for any browser to have started the download. */
const DOWNLOAD_LIFE_MS = 60_000;

export function download(fileName: string, contents: Blob | Uint8Array | string): void {
  const url = URL.createObjectURL(new Blob([contents as BlobPart]));
  Object.assign(element('a'), { href: url, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_LIFE_MS);
}

/** Calls `draw` on each frame, until the function that it returns is called. */
export function everyFrame(draw: (elapsedMs: number) => void): () => void {
  let lastMs: number | undefined;
  let request = requestAnimationFrame(function frame(nowMs) {
    const elapsedMs = nowMs - (lastMs ?? nowMs);
    lastMs = nowMs;
    request = requestAnimationFrame(frame);
    draw(elapsedMs);
  });
  return () => cancelAnimationFrame(request);
}
