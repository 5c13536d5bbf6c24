/** Text that is already HTML. Anything else that goes into `html` is escaped, so a game's words stay words. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | null | undefined | readonly Part[];

function format(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(format).join('');
  if (typeof part === 'number') return `${Math.round(part * 100) / 100}`;
  return `${part || ''}`.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.reduce((text, string, at) => text + format(parts[at - 1]) + string));
}
