/** Text that is already HTML. Anything else that goes into `html` is escaped, so a game's words stay words. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Part = Markup | string | number | false | null | undefined | readonly Part[];

function spell(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(spell).join('');
  if (typeof part === 'number') return `${Math.round(part * 100) / 100}`;
  return `${part || ''}`.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.reduce((text, string, at) => text + spell(parts[at - 1]) + string));
}
