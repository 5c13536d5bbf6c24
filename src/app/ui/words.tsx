/** A sentence, in which what users wrote is marked. */
export type Words = string | readonly (string | { user: string })[];

/** What users wrote is kept from reordering the text around it when it runs right to left. */
export function Sentence({ words }: { words: Words }) {
  if (typeof words === 'string') return words;
  return words.map((part, at) => (typeof part === 'string' ? part : <bdi key={at}>{part.user}</bdi>));
}
