import { readFileSync } from 'node:fs';

/** The server page's code block in this language, so that tests run what readers copy. */
export function hostingExample(language: string, replacements: Record<string, string | number>): string {
  const page = readFileSync(new URL('../../docs/reference/server.md', import.meta.url), 'utf8');
  const block = page.split(`\`\`\`${language}`)[1].split('```')[0];
  return Object.entries(replacements).reduce((text, [from, to]) => {
    if (!text.includes(from)) throw new Error(`The ${language} example no longer has "${from}"`);
    return text.replaceAll(from, String(to));
  }, block);
}
