/** Strings become text nodes, never markup. Anything falsy is left out, so children can be conditional. */
export type Child = Node | string | false | null | undefined;

type Tag = keyof HTMLElementTagNameMap;
type Attributes = { [name: `aria-${string}` | `data-${string}`]: string; role?: string };
type Properties<Name extends Tag> = Attributes &
  Partial<Omit<HTMLElementTagNameMap[Name], 'style' | 'role' | 'innerHTML' | 'outerHTML'>>;

/** An element, from its class names or its properties: `el('p', 'muted', text)`, `el('input', { type: 'file' })`. */
export function el<Name extends Tag>(
  tag: Name,
  properties: string | Properties<Name> = {},
  ...children: Child[]
) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(
    typeof properties === 'string' ? { className: properties } : properties,
  )) {
    if (name.includes('-') || name === 'role') element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  fill(element, ...children);
  return element;
}

/** Replaces an element's children. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** Touches the page only when the text changes, so it can run on every frame. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** `look` is any of `primary`, `accent`, `mint`, `danger`, `big` and `small`. */
export function button(label: Child, onClick: () => void, look = ''): HTMLButtonElement {
  return el('button', { type: 'button', className: `button ${look}`, onclick: () => onClick() }, label);
}

/** Someone's name or words, kept from reordering the text around them when they run right to left. */
export function userText(text: string): HTMLElement {
  return el('bdi', {}, text);
}

/** Long enough for any browser to have started reading the file. */
const DOWNLOAD_LIFE_MS = 60_000;

export function download(fileName: string, contents: Blob | Uint8Array | string): void {
  const url = URL.createObjectURL(new Blob([contents as BlobPart]));
  el('a', { href: url, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_LIFE_MS);
}

/** Calls back with files dropped anywhere on the page, until the signal aborts. */
export function onFilesDropped(signal: AbortSignal, receive: (files: File[]) => void): void {
  const drop = ({ dataTransfer }: DragEvent) => {
    if (dataTransfer?.files.length) receive([...dataTransfer.files]);
  };
  addEventListener('drop', drop, { signal });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
